// Asks for the current table every second, and then sends whatever is queued for it.
// It polls because phones drop an open stream without saying so.

import { effect, untracked } from "@preact/signals";
import { asApiError, call } from "../api/call";
import { language } from "../lib/i18n";
import { platform } from "../lib/platform";
import { joinedHere, token } from "../state/table";
import { forgetTable, showCachedTable } from "./cached-table";
import { sendQueue } from "./outbox";
import { connectionError, currentCopyOf, receiveTable, tablesReceived } from "./receive-table";

export { connectionError };

const POLL_EVERY_MS = 1000;
const POLL_SECONDS = 4;
const FIRST_POLL_SECONDS = 20;

/** The table whose poll is under way. */
let polling: string | null = null;

async function fetchTable(at: string): Promise<void> {
  const known = currentCopyOf(at);
  const receivedBefore = tablesReceived();
  const request = { token: at, since: known?.view.revision ?? 0 };
  const seconds = known ? POLL_SECONDS : FIRST_POLL_SECONDS;
  const { table } = await call("tables.look", request, undefined, seconds);
  // A lower revision is either a poll that a post overtook, or a night restored from its backup.
  if (table) await receiveTable(at, table, { mayGoBack: receivedBefore === tablesReceived() });
}

export async function poll(): Promise<void> {
  const at = token.value;
  if (at === null || polling === at || document.hidden) return;
  polling = at;
  try {
    await fetchTable(at);
    connectionError.value = null;
    await platform.afterPoll?.(at);
    await sendQueue(at);
  } catch (thrown) {
    const error = asApiError(thrown);
    if (at === token.value) connectionError.value = error;
    // The cached night no longer exists, so stop showing its balances.
    if (error.status === 404 && joinedHere.value?.fromCache) forgetTable();
  }
  polling = null;
}

export function startPolling(): void {
  showCachedTable();
  setInterval(poll, POLL_EVERY_MS);
  document.addEventListener("visibilitychange", poll);
  effect(() => {
    if (token.value === null || !language.value) return;
    connectionError.value = null;
    untracked(poll);
  });
}
