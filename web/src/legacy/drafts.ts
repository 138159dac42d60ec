// A hand or a tie that release 0.1's page left unfinished on this phone. It named seats.

import { type Circumstances, noCircumstances } from "../features/hand-model/circumstances";
import {
  type Box,
  type HandState,
  NOTHING_HELD,
  type Role,
} from "../features/hand-model/hand-state";
import type { TableContext } from "../features/hand-model/table-context";
import { personIn } from "../features/hand-model/table-context";
import type { WinDraft } from "../features/hand-model/win-draft";
import { recall, remember } from "../lib/local-storage";
import { table, token } from "../state/table";

interface ReleasedTile {
  tile: string;
  role: Role;
  meld?: number | null;
  box?: Box | null;
  doubtful?: boolean;
  runners_up?: string[];
}

export interface ReleasedDraft {
  tiles: ReleasedTile[];
  secrets: number[];
  warnings: string[];
  photo: string | null;
  size?: [number, number];
  flowers: number | null;
  flags: string[];
  bonuses: string[];
  suggested?: boolean;
  settled: Record<string, boolean>;
  winner: number | null;
  discarder?: number | null;
  joker?: string;
  round_wind?: string;
  hand?: number;
  tile?: string;
  claims?: Record<string, ReleasedDraft>;
}

/** Gives it once, and only while its hand is still being played. */
export function takeReleased(purpose: "win" | "tie"): ReleasedDraft | null {
  const key = `draft:${token.value}:${purpose}`;
  const old = recall<ReleasedDraft>(key);
  if (old) remember(key, null);
  return old && old.hand === table.value?.hand ? old : null;
}

export function releasedHeld(old: ReleasedDraft): HandState {
  const pieces = old.tiles.map(({ tile, role, meld, box, doubtful, runners_up }, id) => ({
    id,
    tile,
    role,
    meld: meld ?? undefined,
    box: box ?? undefined,
    doubtful,
    runnersUp: runners_up,
  }));
  return {
    ...NOTHING_HELD,
    pieces,
    secrets: old.secrets,
    flowers: old.flowers,
    bonuses: old.bonuses,
    settled: old.settled.exposure ? ["exposed"] : [],
    wasRead: old.suggested ?? false,
    photo: old.photo && old.size ? { picture: old.photo, size: old.size } : null,
    warnings: old.settled.warnings ? [] : old.warnings.map((text) => ({ id: text, text })),
  };
}

export function releasedCircumstances(old: ReleasedDraft, place: TableContext): Circumstances {
  return {
    ...noCircumstances(place),
    flags: old.flags.filter((flag) => flag !== "doubles"),
    doubles: old.flags.includes("doubles"),
    joker: old.joker ?? null,
    roundWind: old.round_wind ?? null,
  };
}

export function releasedWin(place: TableContext): WinDraft | null {
  const old = place.corrects ? null : takeReleased("win");
  if (!old) return null;
  return {
    ...releasedCircumstances(old, place),
    held: releasedHeld(old),
    winner: personIn(place, old.winner),
    discarder: old.discarder === null ? null : personIn(place, old.discarder),
  };
}
