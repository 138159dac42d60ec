// Keeps this phone in step with the table. It polls, because phones drop open streams in silence.

import { effect, untracked } from "@preact/signals";
import { asApiError, call } from "../api/call";
import { language } from "../lib/i18n";
import { platform } from "../lib/platform";
import { joined, token } from "../state/table";
import { sendQueue } from "./outbox";
import { accept, connectionError, statesAccepted } from "./receive-table";

export { connectionError };

const POLL_EVERY_MS = 1000;
const POLL_SECONDS = 4;

let polling: string | null = null;

async function look(at: string): Promise<void> {
  const known = joined.value;
  const current = known?.token === at && known.language === language.value;
  const acceptedBefore = statesAccepted();
  const request = { token: at, since: current ? known.view.revision : 0 };
  const { table } = await call("tables.look", request, undefined, current ? POLL_SECONDS : 20);
  // A lower revision is either a poll that a post overtook, or a night restored from its backup.
  if (table) await accept(at, table, { mayGoBack: acceptedBefore === statesAccepted() });
}

async function poll(): Promise<void> {
  const at = token.value;
  if (at === null || polling === at || document.hidden) return;
  polling = at;
  try {
    await look(at);
    connectionError.value = null;
    await platform.afterPoll?.(at);
    await sendQueue(at);
  } catch (error) {
    if (at === token.value) connectionError.value = asApiError(error);
  }
  polling = null;
}

export function startPolling(): void {
  setInterval(poll, POLL_EVERY_MS);
  document.addEventListener("visibilitychange", poll);
  effect(() => {
    if (token.value === null || !language.value) return;
    connectionError.value = null;
    untracked(poll);
  });
}
