// The table that this phone is at, and who sits where. It is null away from a table.
import { computed, signal } from "@preact/signals";
import type { Description, Facts, TableView } from "../api/types.gen";
import { t } from "../lib/i18n";
import { route } from "../lib/router";

export const SEATS = [0, 1, 2, 3];

/** A table and its rules. They are set together, so no screen sees one without the other. */
export interface Joined {
  token: string;
  view: TableView;
  rules: Description;
  language: string;
  /** It was read from local storage, and the table has not answered yet. */
  fromCache?: boolean;
}

export const token = computed(() => route.value.token);
export const joined = signal<Joined | null>(null);
export const joinedHere = computed(() =>
  joined.value?.token === token.value ? joined.value : null,
);
export const table = computed(() => joinedHere.value?.view ?? null);

/** Whether hands can be entered: the night has not ended, and this is the copy that counts. */
export const takesEntries = (view: TableView) => !view.ended && !view.copy;

export function nameOf(account: number): string {
  return table.value?.players[account]?.name ?? t("The pot");
}

export function personAt(seat: number): number | null {
  return table.value?.seats[seat] ?? null;
}

export function seatOf(person: number | null): number | null {
  return person === null ? null : (table.value?.players[person]?.seat ?? null);
}

/** The players' names by seat, with "" for an empty seat. */
export const names = computed(() => {
  if (!table.value) return [t("Me"), t("Right"), t("Across"), t("Left")];
  return table.value.seats.map((person) => (person === null ? "" : nameOf(person)));
});

export const facts = computed<Facts | null>(() => table.value?.facts ?? null);
