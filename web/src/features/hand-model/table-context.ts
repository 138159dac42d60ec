// The table that a call is judged at: this one now, this one at an old entry, or none.
import type { Description, EntryView, Facts } from "../../api/types.gen";
import { rules } from "../../state/rules";
import { nameOf, names, SEATS, table } from "../../state/table";
import { tileName, WINDS } from "../../tiles";

export interface TableContext {
  rules: Description;
  /** The person in each seat. Away from a table, a person is just a seat. */
  people: readonly (number | null)[];
  names: string[];
  facts: Facts;
  atTable: boolean;
  corrects: EntryView | null;
}

const NO_FACTS: Facts = {
  joker: null,
  doubles: false,
  dealer: 0,
  round_wind: "1z",
  draws: 0,
  away: [],
  dead: [],
};

export function currentTableContext(): TableContext {
  const view = table.value;
  const here = { rules: rules.value, names: names.value, corrects: null };
  if (view) return { ...here, people: view.seats, facts: view.facts, atTable: true };
  // Where seats have winds, naming them so also says who deals.
  if (rules.value.has_rounds) here.names = WINDS.map(tileName);
  return { ...here, people: SEATS, facts: NO_FACTS, atTable: false };
}

export function seatAt(place: TableContext, person: number | null | undefined): number | undefined {
  const seat = typeof person === "number" ? place.people.indexOf(person) : -1;
  return seat < 0 ? undefined : seat;
}

/** The seat may be a parameter of the address. */
export function personIn(
  place: TableContext,
  seat: number | string | null | undefined,
): number | undefined {
  return place.people[Number.parseInt(String(seat), 10)] ?? undefined;
}

export function nameAt(place: TableContext, person: number): string {
  return place.names[seatAt(place, person) ?? -1] ?? nameOf(person);
}

/** The people who are in this hand, in turn order. */
export function playing(place: TableContext): number[] {
  const seats = SEATS.filter((seat) => !place.facts.away.includes(seat));
  return seats.flatMap((seat) => place.people[seat] ?? []);
}
