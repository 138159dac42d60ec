// One player's call of Mahjong, as the referee and the table each take it.
import type { RequestOf } from "../../api";
import type { Params } from "../../lib/router";
import type { TableEvent } from "../../sync/outbox";
import {
  type Circumstances,
  circumstancesOf,
  eventsFor,
  forReferee,
  noCircumstances,
  offered,
} from "./circumstances";
import { flowerCount, type HandState, NOTHING_HELD, notation, underRules } from "./hand-state";
import { personIn, playing, seatAt, type TableContext } from "./table-context";

/** It names people, so a change of seats while it is open pays nobody else. */
export interface WinDraft extends Circumstances {
  held: HandState;
  winner?: number;
  /** Null is a self-drawn tile. */
  discarder?: number | null;
}

/** `params` may carry who won and who threw, by seat, from the screen before. */
export function blankWin(place: TableContext, params: Params = {}): WinDraft {
  // Alone, the hand is "mine", unless seats have winds: then it matters whose it is.
  const alone = !place.atTable && !place.rules.has_rounds ? 0 : undefined;
  return {
    ...noCircumstances(place),
    held: NOTHING_HELD,
    winner: personIn(place, params.winner) ?? alone,
    discarder: params.discarder === "self" ? null : personIn(place, params.discarder),
  };
}

/** What the screen opens with when no draft is kept. `entered` is the hand being corrected. */
export function firstWin(place: TableContext, params: Params, entered?: HandState): WinDraft {
  const event = place.corrects?.event;
  if (event?.kind === "win" && entered) {
    const { winner, discarder } = event;
    return { ...circumstancesOf(event, place), held: entered, winner, discarder };
  }
  return blankWin(place, params);
}

export function winUnderRules(draft: WinDraft, place: TableContext): WinDraft {
  return { ...draft, held: underRules(draft.held, place.rules) };
}

export function callOf(
  draft: WinDraft,
  place: TableContext,
): RequestOf<"referee.outcomes">["calls"][number] {
  const { held } = draft;
  const seated = (person: number | null | undefined) =>
    playing(place).includes(person ?? -1) ? seatAt(place, person) : null;
  return {
    ...forReferee(draft, place),
    hand: notation(held),
    winner: seated(draft.winner),
    discarder: seated(draft.discarder),
    self_drawn: draft.discarder === null,
    flowers: flowerCount(held),
    bonuses: offered(held.bonuses, "bonuses", place),
  };
}

/** Null until somebody has said who won and who threw. */
export function winEvents(draft: WinDraft, place: TableContext): TableEvent[] | null {
  const { held, winner, discarder } = draft;
  if (winner === undefined || discarder === undefined) return null;
  const win = {
    kind: "win" as const,
    winner,
    discarder,
    hand: notation(held),
    flowers: flowerCount(held),
    bonuses: offered(held.bonuses, "bonuses", place),
  };
  return eventsFor(win, draft, place);
}
