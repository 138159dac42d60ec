// The table that a win is judged at: this one now, this one at an earlier hand, or none.
import type { Description, EntryView, Facts, TableView } from "../../api/types.gen";
import { t } from "../../lib/i18n";
import { rules } from "../../state/rules";
import { nameOf, names, SEATS, table } from "../../state/table";
import { handNow } from "../../sync/queue";

export interface TableContext {
  rules: Description;
  /** The person in each seat. Away from a table, a person's number is their seat. */
  people: readonly (number | null)[];
  /** By seat. */
  names: string[];
  facts: Facts;
  atTable: boolean;
  /** The entry that is being corrected, if one is. */
  corrects: EntryView | null;
  /** The number of the earlier hand that is being corrected or added to, if one is. */
  pastHand: number | null;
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

/** A context with no table. Where seats have winds they are named so, which also says who deals. */
export function contextWithoutTable(itsRules: Description): TableContext {
  const seatNames = itsRules.has_rounds
    ? [t("East"), t("South"), t("West"), t("North")]
    : [t("Me"), t("Right"), t("Across"), t("Left")];
  return {
    rules: itsRules,
    people: SEATS,
    names: seatNames,
    facts: NO_FACTS,
    atTable: false,
    corrects: null,
    pastHand: null,
  };
}

/** Whether the seats are called Me, Right, Across and Left, which a sentence must word otherwise. */
export const namesAreRelative = ({ atTable, rules }: TableContext) => !atTable && !rules.has_rounds;

/** The table's facts. If its hand's end is still unsent, those that end with a hand are dropped. */
function factsNow(view: TableView): Facts {
  if (handNow.value === view.hand) return view.facts;
  const emptySeats = SEATS.filter((seat) => view.seats[seat] === null);
  return { ...view.facts, joker: null, doubles: false, dead: [], away: emptySeats };
}

/** The context of the hand being played, or of no table if this phone is at none. */
export function currentTableContext(): TableContext {
  const view = table.value;
  if (!view) return contextWithoutTable(rules.value);
  return {
    rules: rules.value,
    people: view.seats,
    names: names.value,
    facts: factsNow(view),
    atTable: true,
    corrects: null,
    pastHand: null,
  };
}

/** A person's seat, or undefined if they have none. */
export function seatAt(context: TableContext, person: number | null | undefined) {
  const seat = typeof person === "number" ? context.people.indexOf(person) : -1;
  return seat < 0 ? undefined : seat;
}

/** The person in a seat, which may be given as text from the address. */
export function personIn(context: TableContext, seat: number | string | null | undefined) {
  return context.people[Number.parseInt(String(seat), 10)] ?? undefined;
}

export function nameAt(context: TableContext, person: number): string {
  return context.names[seatAt(context, person) ?? -1] ?? nameOf(person);
}

/** The people who are in this hand, in turn order. */
export function playing(context: TableContext): number[] {
  const seats = SEATS.filter((seat) => !context.facts.away.includes(seat));
  return seats.flatMap((seat) => context.people[seat] ?? []);
}

/** The people who are in this hand, in turn order after `first`, who is left out. */
export function playingAfter(context: TableContext, first: number | undefined): number[] {
  const people = playing(context);
  const from = people.indexOf(first ?? -1) + 1;
  return [...people.slice(from), ...people.slice(0, from)].filter((person) => person !== first);
}
