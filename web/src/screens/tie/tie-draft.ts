// Two or three calls of Mahjong on one discard, as the referee and the table each take them.
import type { RequestOf } from "../../api";
import {
  type Circumstances,
  circumstancesOf,
  eventsFor,
  forReferee,
  noCircumstances,
  offered,
} from "../../features/hand-model/circumstances";
import {
  flowerCount,
  type HandState,
  heldAsSeen,
  NOTHING_HELD,
  notation,
} from "../../features/hand-model/hand-state";
import {
  personIn,
  playing,
  seatAt,
  type TableContext,
} from "../../features/hand-model/table-context";
import type { Proposal } from "../../features/hand-photo/take-photo";
import { releasedCircumstances, releasedHeld, takeReleased } from "../../legacy/drafts";
import type { Params } from "../../lib/router";
import type { TableEvent } from "../../sync/outbox";

/** It names people, so a change of seats while it is open pays nobody else. */
export interface TieDraft extends Circumstances {
  discarder?: number;
  tile: string | null;
  callers: number[];
  /** By person. A hand stays here if its caller is unticked, so a slip loses no photo. */
  hands: Record<number, HandState>;
  /** Whether the first step has been left. */
  begun: boolean;
}

export type TieCall = RequestOf<"referee.tie_outcomes">["ties"][number];

export const handOf = (draft: TieDraft, person: number) => draft.hands[person] ?? NOTHING_HELD;

/** In turn order after the thrower. */
export function callersOf(draft: TieDraft, place: TableContext): number[] {
  const people = playing(place);
  const from = people.indexOf(draft.discarder ?? -1) + 1;
  const inTurn = [...people.slice(from), ...people.slice(0, from)];
  return inTurn.filter((person) => person !== draft.discarder && draft.callers.includes(person));
}

/** `params` may carry the thrower and the callers, by seat, from "Who gets this discard?". */
export function blankTie(
  place: TableContext,
  params: Params = {},
  proposals: Proposal[] = [],
): TieDraft {
  const seats = params.callers?.split(",") ?? proposals.map(({ seat }) => seat);
  const hands: TieDraft["hands"] = {};
  for (const { seat, reading } of proposals) {
    hands[personIn(place, seat) ?? seat] = heldAsSeen(reading, null);
  }
  return {
    ...noCircumstances(place),
    discarder: personIn(place, params.discarder),
    tile: null,
    callers: seats.flatMap((seat) => personIn(place, seat) ?? []),
    hands,
    begun: false,
  };
}

/** What the screen opens with when no draft is kept. `entered` are the hands being corrected. */
export function firstTie(place: TableContext, entered: HandState[]): TieDraft {
  const event = place.corrects?.event;
  if (event?.kind !== "tie") return blankTie(place);
  const callers = event.claims.map(({ player }) => player);
  // A flag on one claim holds for all.
  const flags = new Set([event, ...event.claims].flatMap((each) => each.flags ?? []));
  return {
    ...circumstancesOf({ ...event, flags: [...flags] }, place),
    discarder: event.discarder,
    tile: event.tile,
    callers,
    hands: Object.fromEntries(callers.map((person, at) => [person, entered[at] ?? NOTHING_HELD])),
    begun: true,
  };
}

export function releasedTie(place: TableContext): TieDraft | null {
  const old = place.corrects ? null : takeReleased("tie");
  if (!old?.claims) return null;
  const hands: TieDraft["hands"] = {};
  for (const [seat, claim] of Object.entries(old.claims)) {
    hands[personIn(place, seat) ?? Number(seat)] = releasedHeld(claim);
  }
  return {
    ...releasedCircumstances(old, place),
    discarder: personIn(place, old.discarder),
    tile: old.tile ?? null,
    callers: Object.keys(hands).map(Number),
    hands,
    begun: false,
  };
}

function claimOf(held: HandState, place: TableContext) {
  const bonuses = offered(held.bonuses, "bonuses", place);
  return { hand: notation(held), flowers: flowerCount(held), bonuses };
}

export function isSetUp(
  draft: TieDraft,
  place: TableContext,
): draft is TieDraft & { discarder: number; tile: string } {
  const threw = playing(place).includes(draft.discarder ?? -1);
  return threw && draft.tile !== null && callersOf(draft, place).length > 1;
}

/** Null until every caller has shown their tiles. */
export function tieCall(draft: TieDraft, place: TableContext): TieCall | null {
  if (!isSetUp(draft, place)) return null;
  const claims = callersOf(draft, place).map((person) => ({
    seat: seatAt(place, person) ?? 0,
    ...claimOf(handOf(draft, person), place),
  }));
  if (claims.some(({ hand }) => hand === "")) return null;
  const discarder = seatAt(place, draft.discarder) ?? 0;
  return {
    ...forReferee(draft, place),
    discarder,
    tile: draft.tile,
    claims,
    dead: place.facts.dead,
  };
}

export function tieEvents(draft: TieDraft, place: TableContext): TableEvent[] | null {
  if (!isSetUp(draft, place)) return null;
  const claims = callersOf(draft, place).map((player) => ({
    player,
    ...claimOf(handOf(draft, player), place),
  }));
  const before = place.corrects?.event;
  const dead = before?.kind === "tie" ? before.dead : undefined;
  return eventsFor(
    { kind: "tie", discarder: draft.discarder, tile: draft.tile, claims, dead },
    draft,
    place,
  );
}
