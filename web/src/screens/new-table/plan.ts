// Holds what has been entered in the three steps of a new table. The rules are kept as this phone's
// own rules, so the house-rules editor can change them.
import { asApiError, call, newId } from "../../api";
import type { Description } from "../../api/types.gen";
import { putAside } from "../../features/rules/set-aside";
import { t } from "../../lib/i18n";
import { saved } from "../../lib/local-storage";
import { openTable, replace } from "../../lib/router";
import { adoptRules, rules } from "../../state/rules";
import { tileSet } from "../../state/tile-set";
import { ask, toast } from "../../ui";

export interface Plan {
  players: string[];
  settle: "tab" | "cash";
  count?: number;
  name?: string;
}

export const plan = saved<Plan>("start", { players: ["", "", "", ""], settle: "tab" });

let changing: Promise<unknown> = Promise.resolve();

/** Changes this phone's rules, one change at a time, so that two quick taps both count. */
export function changeRules(change: (current: Description) => Promise<Description>): Promise<void> {
  const changed = changing.then(async () => adoptRules(await change(rules.value)));
  changing = changed.catch(() => {});
  return changed;
}

export function changePlan(change: Partial<Plan>): void {
  plan.value = { ...plan.value, ...change };
}

export function playerNames(): string[] {
  const { players, count = 4 } = plan.value;
  return players.slice(0, count).map((name) => name.trim());
}

/** Returns a name that was typed twice, if there is one. The ledger tells people apart by name. */
export function repeatedName(): string | undefined {
  const names = playerNames().filter(Boolean);
  const folded = names.map((name) => name.toLowerCase());
  return names.find((name, place) => folded.indexOf(name.toLowerCase()) < place);
}

/** Returns the names by seat. Two players sit across from each other. */
function seated(names: string[]): (string | null)[] {
  const [first = "", second = "", third = null, fourth = null] = names;
  return names.length === 2 ? [first, null, second, null] : [first, second, third, fourth];
}

export async function beginFromTheHostsRules(): Promise<void> {
  const defaults = await call("club.defaults", {});
  if (!defaults.rules) return;
  const hosts = await call("house.describe", { rules: defaults.rules });
  putAside(rules.value);
  adoptRules(hosts);
}

/** Asks first where the host's rules have no money, so that nobody starts betting by accident. */
async function meansToPlayForMoney(): Promise<boolean> {
  const defaults = await call("club.defaults", {});
  if (!defaults.rules || defaults.for_money) return true;
  const sure = await ask({
    title: t("Play for money?"),
    text: t("The host's rules are played without money."),
    choices: [
      { value: false, label: t("No, go back") },
      { value: true, label: t("Yes, for money") },
    ],
  });
  return sure === true;
}

// A retry of the same request must find the same table, and a changed request must not.
let attempt = { request: "", id: "" };

export async function startTable(card = "", cardName = ""): Promise<void> {
  await changing;
  if (rules.value.for_money && !(await meansToPlayForMoney())) return;
  const request = {
    players: seated(playerNames()),
    rules: rules.value.rules,
    settle: plan.value.settle,
    name: cardName || (plan.value.name ?? ""),
    tile_set: tileSet.value,
    card,
  };
  if (attempt.request !== JSON.stringify(request)) {
    attempt = { request: JSON.stringify(request), id: newId() };
  }
  try {
    const { token } = await call("tables.start", { ...request, id: attempt.id });
    attempt = { request: "", id: "" };
    openTable(token);
  } catch (error) {
    if (asApiError(error).id !== "club.card_taken") throw error;
    toast(t("Somebody started this table first. You have joined them."));
    replace("card", { card });
  }
}
