// A win that is being entered, and the request and the events that it becomes.
import type { RequestOf } from "../../api";
import type { TableEvent } from "../../sync/outbox";
import {
  type Circumstances,
  circumstancesOf,
  eventsFor,
  forReferee,
  noCircumstances,
} from "./circumstances";
import { BLANK_CLAIM, type Claim, claimFields, isValued } from "./claim";
import { playing, seatAt, type TableContext } from "./table-context";

/** A win as entered so far. It names people, so that a change of seats pays nobody else. */
export interface WinDraft extends Circumstances, Claim {
  winner?: number;
  /** Null is a self-drawn tile. */
  discarder?: number | null;
}

export type WinRequest = RequestOf<"referee.outcomes">["calls"][number];

export function blankWin(context: TableContext): WinDraft {
  // With no table the hand is "mine", unless seats have winds: then it matters whose it is.
  const winner = !context.atTable && !context.rules.has_rounds ? 0 : undefined;
  return { ...noCircumstances(context), ...BLANK_CLAIM, winner };
}

/** The draft of a correction, with all that its entry said. `claim` is the entry's own. */
export function winAsEntered(context: TableContext, claim: Claim = BLANK_CLAIM): WinDraft {
  const event = context.corrects?.event;
  if (event?.kind !== "win" && event?.kind !== "tie") return blankWin(context);
  const entered = { ...circumstancesOf(event, context), discarder: event.discarder };
  if (event.kind === "tie") return { ...entered, ...BLANK_CLAIM };
  return { ...entered, ...claim, winner: event.winner };
}

/** Names the winner, who can then be neither the discarder nor liable. */
export function withWinner(draft: WinDraft, winner: number): WinDraft {
  const discarder = draft.discarder === winner ? undefined : draft.discarder;
  return { ...draft, winner, discarder, liable: draft.liable === winner ? null : draft.liable };
}

/** The draft as a request to the referee. Anybody who is not in this hand is left unnamed. */
export function winRequest(draft: WinDraft, context: TableContext): WinRequest {
  const seated = (person: number | null | undefined) =>
    playing(context).includes(person ?? -1) ? seatAt(context, person) : null;
  return {
    ...forReferee(draft, context),
    ...claimFields(draft, context),
    winner: seated(draft.winner),
    discarder: seated(draft.discarder),
    self_drawn: draft.discarder === null,
  };
}

/** The events that enter the win. Null until its winner, its discarder and its value are given. */
export function winEvents(draft: WinDraft, context: TableContext): TableEvent[] | null {
  const { winner, discarder } = draft;
  if (winner === undefined || discarder === undefined) return null;
  if (!isValued(draft, context.rules)) return null;
  const win = { kind: "win" as const, winner, discarder, ...claimFields(draft, context) };
  return eventsFor(win, draft, context);
}
