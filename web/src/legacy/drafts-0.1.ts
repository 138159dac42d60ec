// Converts a win or a tie that release 0.1's page left unfinished on this phone. It named seats.
import { type Circumstances, noCircumstances } from "../features/hand-model/circumstances";
import { BLANK_CLAIM, type Claim } from "../features/hand-model/claim";
import { type Box, EMPTY_HAND, type Role } from "../features/hand-model/hand-state";
import { personIn, type TableContext } from "../features/hand-model/table-context";
import type { TieDraft } from "../features/hand-model/tie-draft";
import type { WinDraft } from "../features/hand-model/win-draft";

interface OldTile {
  tile: string;
  role: Role;
  meld?: number | null;
  box?: Box | null;
  doubtful?: boolean;
  runners_up?: string[];
}

/** Stored under "draft:TOKEN:win" and "draft:TOKEN:tie". A tie's claims have the same shape. */
export interface OldDraft {
  tiles: OldTile[];
  secrets?: number[];
  warnings?: string[];
  photo?: string | null;
  size?: [number, number];
  flowers: number | null;
  flags: string[];
  bonuses: string[];
  ticks: string[] | null;
  suggested?: boolean;
  settled?: Record<string, boolean>;
  winner: number | null;
  discarder?: number | null;
  joker?: string;
  round_wind?: string;
  hand?: number;
  tile?: string;
  claims?: Record<string, OldDraft>;
}

function claimFrom(old: OldDraft): Claim {
  const { secrets = [], warnings = [], settled = {} } = old;
  // That page showed the ticks in place of any tiles.
  const shown = old.ticks ? [] : old.tiles;
  const pieces = shown.map(({ tile, role, meld, box, doubtful, runners_up }, id) => ({
    id,
    tile,
    role,
    meld: meld ?? undefined,
    box: box ?? undefined,
    doubtful,
    runnersUp: runners_up,
  }));
  const hand = {
    ...EMPTY_HAND,
    pieces,
    secrets,
    flowers: old.flowers,
    bonuses: old.bonuses,
    answered: settled.exposure ? ["exposed"] : [],
    wasRead: old.suggested ?? false,
    photo: old.photo && old.size ? { picture: old.photo, size: old.size } : null,
    warnings: settled.warnings ? [] : warnings.map((text) => ({ id: text, text })),
  };
  return { ...BLANK_CLAIM, hand, ambitions: old.ticks };
}

function circumstancesFrom(old: OldDraft, context: TableContext): Circumstances {
  return {
    ...noCircumstances(context),
    flags: old.flags.filter((flag) => flag !== "doubles"),
    doubles: old.flags.includes("doubles"),
    joker: old.joker ?? null,
    roundWind: old.round_wind ?? null,
  };
}

export function winFrom(old: OldDraft, context: TableContext): WinDraft {
  return {
    ...circumstancesFrom(old, context),
    ...claimFrom(old),
    winner: personIn(context, old.winner),
    discarder: old.discarder === null ? null : personIn(context, old.discarder),
  };
}

export function tieFrom(old: OldDraft, context: TableContext): TieDraft {
  const claims: TieDraft["claims"] = {};
  for (const [seat, claim] of Object.entries(old.claims ?? {})) {
    claims[personIn(context, seat) ?? Number(seat)] = claimFrom(claim);
  }
  return {
    ...circumstancesFrom(old, context),
    discarder: personIn(context, old.discarder),
    tile: old.tile ?? null,
    callers: Object.keys(claims).map(Number),
    claims,
  };
}
