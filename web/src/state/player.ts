// Which player at the table this phone belongs to.

import { computed } from "@preact/signals";
import type { TableView } from "../api/types.gen";
import { recall, remember } from "../lib/local-storage";
import { platform } from "../lib/platform";
import { seatOf, table, token } from "./table";

/** Returns the owner's number, null on a phone for everybody, or undefined until they have said. */
function personKeptFor(at: string | null, view: TableView | null): number | null | undefined {
  // A name is what release 0.1 kept, and what a new night takes over. A number survives a rename.
  const kept = recall<number | string>(`me:${at}`);
  if (kept === "" || (kept === null && platform.kind === "phone")) return null;
  const players = view?.players ?? [];
  const person = typeof kept === "number" ? kept : players.findIndex(({ name }) => name === kept);
  return players[person] ? person : undefined;
}

/** Returns the owner's name, to carry to the next night. "" is everybody, and null is not known. */
export function playerKeptFor(at: string, view: TableView): string | null {
  const person = personKeptFor(at, view);
  if (person === null) return "";
  return person === undefined ? null : (view.players[person]?.name ?? null);
}

export const me = computed(() => personKeptFor(token.value, table.value));

/** Replaces a stored name with that person's number, so that a rename does not lose them. */
export function pinMe(): void {
  if (typeof me.value === "number" && recall(`me:${token.value}`) !== me.value) chooseMe(me.value);
}

/** Stores whose phone this is. Undefined makes the table ask again. */
export function chooseMe(person: number | null | undefined): void {
  const nobodyYet = -1;
  remember(`me:${token.value}`, person === undefined ? nobodyYet : (person ?? ""));
}

export const mySeat = computed(() => (table.value ? seatOf(me.value ?? null) : 0));
