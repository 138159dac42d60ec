// Puts the table from a poll's or a post's answer on the screen, unless a newer one is there.
import { computed, signal } from "@preact/signals";
import { type ApiError, call } from "../api/call";
import type { Description, TableView } from "../api/types.gen";
import { language } from "../lib/i18n";
import { saved } from "../lib/local-storage";
import { platform } from "../lib/platform";
import { pinMe } from "../state/player";
import { type Joined, joined, joinedHere, token } from "../state/table";
import { addVisitedTable } from "../state/visited-tables";
import { cacheTable } from "./cached-table";

// A night that nobody ended is taken to be over once it has been quiet for this long.
const QUIET_MS = 10 * 3600_000;

/** Why the table cannot be reached, if it cannot. */
export const connectionError = signal<ApiError | null>(null);

/** False while the table is out of reach, and while a phone's engine starts. */
export const canAnswerNow = computed(
  () => !(connectionError.value || joinedHere.value?.fromCache || platform.isStarting?.value),
);

interface LastTable {
  token: string;
  names: string[];
  /** It was ended, or left for so long that it counts as over. Earlier releases did not store it. */
  ended?: boolean;
  /** When its last entry was made, by the clock of the laptop or phone that keeps it. */
  at?: string;
}

/** The table that Home offers to go back to. */
export const lastTable = saved<LastTable | null>("table", null);

// Earlier releases stored only the last table, so add it to the list of visited ones.
if (lastTable.value) addVisitedTable(lastTable.value.token);

/** Whether that night is still being played, as far as can be told without asking. */
export function lastTableIsLive(): boolean {
  const last = lastTable.value;
  if (last?.ended !== false) return false;
  // A laptop's clock cannot be compared with this phone's. The laptop soon says for itself.
  return platform.kind === "laptop" || Math.abs(Date.now() - Date.parse(last.at ?? "")) < QUIET_MS;
}

let received = 0;
/** A count that tells a caller whether any table was received while it waited. */
export const tablesReceived = () => received;

/** Returns what is on the screen for that table, if it came from the table and in this language. */
export function currentCopyOf(at: string): Joined | null {
  const known = joined.value;
  if (known?.token !== at || known.fromCache) return null;
  return known.language === language.value ? known : null;
}

async function rulesOf(at: string, view: TableView): Promise<Description> {
  const known = currentCopyOf(at);
  if (known?.view.rules_line === view.rules_line) return known.rules;
  const { rules } = await call("tables.rules", { token: at });
  return call("house.describe", { rules });
}

/**
 * Shows and caches a view of the table, unless a newer revision is already on the screen.
 * With `mayGoBack` an older revision is accepted too, unless another view arrives meanwhile.
 */
export async function receiveTable(at: string, view: TableView, { mayGoBack = false } = {}) {
  const [spoken, receivedBefore] = [language.value, received];
  const rules = await rulesOf(at, view);
  if (at !== token.value) return;
  const known = joined.value;
  const older = known?.token === at && !known.fromCache && view.revision < known.view.revision;
  if (older && !(mayGoBack && received === receivedBefore)) return;
  received += 1;
  joined.value = { token: at, view, rules, language: spoken };
  cacheTable(joined.value);
  pinMe();
  addVisitedTable(at);
  if (view.copy) return; // Home must lead only to a night that counts
  const seated = view.players.filter((player) => player.seat !== null);
  lastTable.value = {
    token: at,
    names: seated.map((player) => player.name),
    ended: view.ended !== null || view.idle,
    at: view.recent[0]?.at,
  };
}
