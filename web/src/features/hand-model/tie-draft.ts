// Two or three calls of Mahjong on one discard, and the request and the events that they become.
import type { RequestOf } from "../../api";
import type { TableEvent } from "../../sync/outbox";
import {
  type Circumstances,
  circumstancesOf,
  eventsFor,
  forReferee,
  noCircumstances,
} from "./circumstances";
import { BLANK_CLAIM, type Claim, claimFields, showsTiles } from "./claim";
import { facesOf, inRole, underRules } from "./hand-state";
import { playing, playingAfter, seatAt, type TableContext } from "./table-context";
import type { WinDraft } from "./win-draft";

/** One player throws, and two call. */
export const FEWEST_FOR_A_TIE = 3;

/** A tie as entered so far. It names people, so that a change of seats pays nobody else. */
export interface TieDraft extends Circumstances {
  discarder?: number;
  /** The contested tile. It is needed only once a caller shows tiles. */
  tile: string | null;
  callers: number[];
  /** By person. A claim stays here if its caller is unticked, so a slip loses no photo. */
  claims: Record<number, Claim>;
}

export type TieRequest = RequestOf<"referee.tie_outcomes">["ties"][number];

/** A caller's claim, which is blank until something is entered for them. */
export function claimOf(draft: TieDraft, person: number, context: TableContext): Claim {
  const claim = draft.claims[person] ?? BLANK_CLAIM;
  return { ...claim, hand: underRules(claim.hand, context.rules) };
}

/** The callers, in turn order after the discarder. */
export function callersOf(draft: TieDraft, context: TableContext): number[] {
  return playingAfter(context, draft.discarder).filter((person) => draft.callers.includes(person));
}

export function blankTie(context: TableContext): TieDraft {
  return { ...noCircumstances(context), tile: null, callers: [], claims: {} };
}

/** The draft of a correction, with all that its entry said. `claims` are the entry's own. */
export function tieAsEntered(context: TableContext, claims: Claim[]): TieDraft {
  const event = context.corrects?.event;
  if (event?.kind !== "tie") return blankTie(context);
  const callers = event.claims.map(({ player }) => player);
  // A flag on one claim holds for all.
  const flags = new Set([event, ...event.claims].flatMap((each) => each.flags ?? []));
  return {
    ...circumstancesOf({ ...event, flags: [...flags] }, context),
    discarder: event.discarder,
    tile: event.tile ?? null,
    callers,
    claims: Object.fromEntries(callers.map((person, at) => [person, claims[at] ?? BLANK_CLAIM])),
  };
}

/** A tie in which the win's winner is one of the callers, with all that was entered for them. */
export function tieFromWin(win: WinDraft): TieDraft {
  const { winner, discarder, hand, ambitions, faan, ...circumstances } = win;
  const tie = { ...circumstances, discarder: discarder ?? undefined, tile: null };
  if (winner === undefined) return { ...tie, callers: [], claims: {} };
  return { ...tie, callers: [winner], claims: { [winner]: { hand, ambitions, faan } } };
}

let handedTie: TieDraft | null = null;

/** Keeps a draft for the tie screen, which opens next. */
export function handOverTie(draft: TieDraft): void {
  handedTie = draft;
}

/** The draft that was handed over, once. */
export function takeHandedTie(): TieDraft | null {
  const draft = handedTie;
  handedTie = null;
  return draft;
}

/** The contested tile: the one that was picked, or else the one that the hands show apart. */
export function contestedTile(draft: TieDraft, context: TableContext): string | null {
  const hands = callersOf(draft, context).map((person) => claimOf(draft, person, context).hand);
  const [apart, another] = new Set(hands.flatMap((hand) => facesOf(inRole(hand, "winning"))));
  return draft.tile ?? (another === undefined ? (apart ?? null) : null);
}

export function anyShowsTiles(draft: TieDraft, context: TableContext): boolean {
  return callersOf(draft, context).some((person) => showsTiles(claimOf(draft, person, context)));
}

/** The first thing that must still be given before there can be a ruling. */
export function missingFromTie(draft: TieDraft, context: TableContext) {
  if (!playing(context).includes(draft.discarder ?? -1)) return "discarder";
  if (callersOf(draft, context).length < 2) return "callers";
  if (anyShowsTiles(draft, context) && !contestedTile(draft, context)) return "tile";
  return null;
}

/** The draft as a request to the referee. Null while something is missing. */
export function tieRequest(draft: TieDraft, context: TableContext): TieRequest | null {
  if (missingFromTie(draft, context)) return null;
  return {
    ...forReferee(draft, context),
    discarder: seatAt(context, draft.discarder) ?? 0,
    tile: contestedTile(draft, context),
    claims: callersOf(draft, context).map((person) => ({
      seat: seatAt(context, person) ?? 0,
      ...claimFields(claimOf(draft, person, context), context),
    })),
    dead: context.facts.dead,
  };
}

/** The events that enter the tie. Null while something is missing. */
export function tieEvents(draft: TieDraft, context: TableContext): TableEvent[] | null {
  const { discarder } = draft;
  const tile = contestedTile(draft, context);
  if (discarder === undefined || missingFromTie(draft, context)) return null;
  const claims = callersOf(draft, context).map((player) => ({
    player,
    ...claimFields(claimOf(draft, player, context), context),
  }));
  const before = context.corrects?.event;
  const dead = before?.kind === "tie" ? before.dead : undefined;
  return eventsFor({ kind: "tie", discarder, tile, claims, dead }, draft, context);
}
