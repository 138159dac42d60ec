// Converts the drafts of release 0.2's page, which kept a ticked win and a hand's tiles apart.
import { type Circumstances, noCircumstances } from "../features/hand-model/circumstances";
import { BLANK_CLAIM } from "../features/hand-model/claim";
import { EMPTY_HAND, type HandState } from "../features/hand-model/hand-state";
import type { TableContext } from "../features/hand-model/table-context";
import type { TieDraft } from "../features/hand-model/tie-draft";
import type { WinDraft } from "../features/hand-model/win-draft";

type OldHand = Omit<HandState, "answered"> & { settled: string[] };

/** Stored under "draft:TOKEN:hand" and "draft:TOKEN:help". */
export interface OldHandDraft extends Circumstances {
  held: OldHand;
  winner?: number;
  discarder?: number | null;
}

/** Stored under "draft:TOKEN:tied". */
export interface OldTieDraft extends Circumstances {
  discarder?: number;
  tile: string | null;
  callers: number[];
  hands: Record<number, OldHand>;
  begun: boolean;
}

/** Stored under "draft:win", for whichever table was open. */
export interface OldTicks {
  /** The screen's address, a space, and the number of the hand being played. */
  about: string;
  draft: {
    winner: number | null;
    discarder?: number | null;
    ambitions?: string[] | null;
    faan?: number | null;
    flags?: string[];
    bonuses?: string[];
    flowers?: number | null;
    liable?: number | null;
    joker?: string | null;
    round_wind?: string | null;
  };
}

function handFrom({ settled, ...rest }: OldHand): HandState {
  return { ...rest, answered: settled };
}

export function winFromHand({ held, ...rest }: OldHandDraft): WinDraft {
  return { ...rest, ...BLANK_CLAIM, hand: handFrom(held) };
}

export function tieFrom({ hands, begun, ...rest }: OldTieDraft): TieDraft {
  const claims: TieDraft["claims"] = {};
  for (const [person, hand] of Object.entries(hands)) {
    claims[Number(person)] = { ...BLANK_CLAIM, hand: handFrom(hand) };
  }
  return { ...rest, claims };
}

export function winFromTicks({ draft }: OldTicks, context: TableContext): WinDraft {
  const { flags = [], bonuses = [], flowers = null } = draft;
  return {
    ...noCircumstances(context),
    flags: flags.filter((flag) => flag !== "doubles"),
    doubles: flags.includes("doubles"),
    joker: draft.joker ?? null,
    roundWind: draft.round_wind ?? null,
    liable: draft.liable ?? null,
    hand: { ...EMPTY_HAND, bonuses, flowers },
    ambitions: draft.ambitions ?? null,
    faan: draft.faan ?? null,
    winner: draft.winner ?? undefined,
    discarder: draft.discarder,
  };
}
