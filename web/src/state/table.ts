// Where this phone is: at a table or on its own, under which rules, and whose phone it is.
import { host } from "@host";
import { computed, effect, type ReadonlySignal, signal } from "@preact/signals";
import { asRefusal, call, type Refusal, type RequestOf } from "../api/call";
import type { Description, Facts, TableView } from "../api/types.gen";
import { language, t } from "../lib/i18n";
import { route } from "../lib/router";
import { recall, remember, saved } from "../lib/local-storage";

export const SEATS = [0, 1, 2, 3];
const DEFAULT_RULES = "handbook";

export type RulesSource = RequestOf<"house.describe">["rules"];

/** A table with its rules: the two change together, so no screen sees one without the other. */
export interface Joined {
  token: string;
  view: TableView;
  rules: Description;
  language: string;
}

export const token = computed(() => route.value.token);
export const joined = signal<Joined | null>(null);
const joinedHere = computed(() => (joined.value?.token === token.value ? joined.value : null));
export const table = computed(() => joinedHere.value?.view ?? null);

/** The rules that this phone uses away from a table. */
export const ownRules = saved<RulesSource>("rules", DEFAULT_RULES);
const ownDescription = signal<Description | null>(null);
export const ownRulesTrouble = signal<Refusal | null>(null);

export const rulesIfKnown = computed(() => joinedHere.value?.rules ?? ownDescription.value);
/** Every screen but Home is drawn only once they are known. */
export const rules = rulesIfKnown as ReadonlySignal<Description>;
export const currency = computed(() => rulesIfKnown.value?.currency ?? "");

export function adoptRules(description: Description): void {
  ownDescription.value = description;
  ownRules.value = description.rules;
}

export async function describeOwnRules(): Promise<void> {
  const asked = ownRules.value;
  ownRulesTrouble.value = null;
  try {
    const description = await call("house.describe", { rules: asked }).catch((error) => {
      if (asRefusal(error).passing) throw error;
      return call("house.describe", { rules: DEFAULT_RULES }); // what was kept cannot be read
    });
    if (asked === ownRules.value) ownDescription.value = description;
  } catch (error) {
    ownRulesTrouble.value = asRefusal(error);
  }
}

/** Keeps this phone's own rules described, in its language. */
export function followPlace(): void {
  effect(() => {
    if (token.value === null && language.value) describeOwnRules();
  });
}

const ownTileSet = saved("tile-set", "");

/** The taught tile set to read photos with: this phone's choice, or else the table's. */
export const tileSet = {
  get value(): string {
    return ownTileSet.value || table.value?.tile_set || "";
  },
  set value(name: string) {
    ownTileSet.value = name;
  },
};

export function nameOf(account: number): string {
  return table.value?.players[account]?.name ?? t("The pot");
}

export function personAt(seat: number): number | null {
  return table.value?.seats[seat] ?? null;
}

export function seatOf(person: number | null): number | null {
  return person === null ? null : (table.value?.players[person]?.seat ?? null);
}

/** By seat. An empty seat's is empty. */
export const names = computed(() => {
  if (!table.value) return [t("Me"), t("Right"), t("Across"), t("Left")];
  return table.value.seats.map((person) => (person === null ? "" : nameOf(person)));
});

export const facts = computed<Facts | null>(() => table.value?.facts ?? null);

/** A person, null on a phone for everybody, or undefined until its owner has said. */
function personKeptFor(at: string | null, view: TableView | null): number | null | undefined {
  // A name is what release 0.1 kept, and what a new night takes over. A number survives a rename.
  const kept = recall<number | string>(`me:${at}`);
  if (kept === "" || (kept === null && host.kind === "phone")) return null;
  const players = view?.players ?? [];
  const person = typeof kept === "number" ? kept : players.findIndex(({ name }) => name === kept);
  return players[person] ? person : undefined;
}

/** As a name, which holds at the group's next night too: "" is everybody, and null is not known. */
export function playerKeptFor(at: string, view: TableView): string | null {
  const person = personKeptFor(at, view);
  if (person === null) return "";
  return person === undefined ? null : (view.players[person]?.name ?? null);
}

export const me = computed(() => personKeptFor(token.value, table.value));

/** A kept name becomes that person's number, before anybody can rename them. */
export function pinMe(): void {
  if (typeof me.value === "number" && recall(`me:${token.value}`) !== me.value) chooseMe(me.value);
}

/** Undefined makes the table ask again. */
export function chooseMe(person: number | null | undefined): void {
  const nobodyYet = -1;
  remember(`me:${token.value}`, person === undefined ? nobodyYet : (person ?? ""));
}

export const mySeat = computed(() => (table.value ? seatOf(me.value ?? null) : 0));
