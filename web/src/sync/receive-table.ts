// Takes in the table as an answer gave it.
import { signal } from "@preact/signals";
import { type ApiError, call } from "../api/call";
import type { Description, TableView } from "../api/types.gen";
import { language } from "../lib/i18n";
import { saved } from "../lib/local-storage";
import { pinMe } from "../state/player";
import { joined, token } from "../state/table";

/** Why the table cannot be reached, if it cannot. */
export const connectionError = signal<ApiError | null>(null);

/** The table that Home offers to go back to. */
export const lastTable = saved<{ token: string; names: string[] } | null>("table", null);

let accepted = 0;
export const statesAccepted = () => accepted;

async function rulesOf(at: string, view: TableView): Promise<Description> {
  const known = joined.value;
  const same = known?.token === at && known.language === language.value;
  if (same && known.view.rules_line === view.rules_line) return known.rules;
  const { rules } = await call("tables.rules", { token: at });
  return call("house.describe", { rules });
}

export async function accept(at: string, view: TableView, { mayGoBack = false } = {}) {
  const [spoken, acceptedBefore] = [language.value, accepted];
  const rules = await rulesOf(at, view);
  if (at !== token.value) return;
  const known = joined.value;
  const older = known?.token === at && view.revision < known.view.revision;
  if (older && !(mayGoBack && accepted === acceptedBefore)) return;
  accepted += 1;
  joined.value = { token: at, view, rules, language: spoken };
  pinMe();
  const seated = view.players.filter((player) => player.seat !== null);
  lastTable.value = { token: at, names: seated.map((player) => player.name) };
}
