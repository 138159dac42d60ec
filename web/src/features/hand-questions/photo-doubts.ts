// Lists what a photo left in doubt, and picks the doubts that are worth a question.
import type { Description } from "../../api/types.gen";
import { isFace, WINDS } from "../../tiles";
import {
  type Box,
  broughtBack,
  concealed,
  counted,
  type HandState,
  type HandTile,
  inRole,
  isFaceDown,
  meldsOf,
  removed,
  renamed,
} from "../hand-model/hand-state";
import { groupsOf } from "../hand-photo/photo-groups";

const MOST_TRIED = 59; // with the call as it stands, what one request may hold
const RUNNERS_UP_TRIED = 3;

/** The hand and the round's wind, had a question been answered another way. */
export interface Variation {
  hand: HandState;
  roundWind?: string;
}

export interface Doubt {
  kind: "warnings" | "secret" | "whose" | "name" | "flower_numbers" | "exposure" | "round_wind";
  pieces: HandTile[];
  /** The other answers, to be tried on the referee. With none, it is always asked. */
  otherwise: Variation[];
}

function touch(one: Box | undefined, other: Box | undefined): boolean {
  if (!one || !other) return false;
  const reach = (one[2] - one[0]) / 2;
  const across = Math.max(one[0], other[0]) - Math.min(one[2], other[2]);
  const down = Math.max(one[1], other[1]) - Math.min(one[3], other[3]);
  return across < reach && down < reach;
}

/** Splits tiles into those that touch. Such tiles are one person's, so they make one question. */
function clusters(pieces: HandTile[]): HandTile[][] {
  let found: HandTile[][] = [];
  for (const piece of pieces) {
    const near = found.filter((cluster) => cluster.some(({ box }) => touch(box, piece.box)));
    found = [...found.filter((cluster) => !near.includes(cluster)), [...near.flat(), piece]];
  }
  return found;
}

/** The tiles of each "Are these yours?": a whole row or heap if most of it is unsure. */
function unsureOwners(hand: HandState): HandTile[][] {
  const isUnsure = (piece: HandTile) => piece.unsureWhose && isFace(piece.tile);
  const whole = groupsOf(hand)
    .map((group) => group.filter(({ tile }) => isFace(tile)))
    .filter((group) => 2 * group.filter(isUnsure).length > group.length)
    .filter((group) => new Set(group.map(({ role }) => role === "ignored")).size === 1);
  const rest = hand.pieces.filter((piece) => isUnsure(piece) && !whole.flat().includes(piece));
  const leftOut = rest.filter(({ role }) => role === "ignored");
  const taken = rest.filter(({ role }) => role !== "ignored");
  return [...whole, ...clusters(taken), ...clusters(leftOut)];
}

/** Leaves them out if they were counted, and counts them if they were left out. */
export function otherOwner(hand: HandState, pieces: HandTile[], rules: Description): HandState {
  let result = hand;
  for (const piece of pieces) {
    result = piece.role === "ignored" ? broughtBack(result, piece, rules) : removed(result, piece);
  }
  return result;
}

/** The sets of three that lie apart, as if they had been made from a discard. */
export const exposedSets = (hand: HandState) =>
  meldsOf(hand).filter(({ pieces, secret }) => pieces.length === 3 && !secret);

export function allConcealed(hand: HandState): HandState {
  let result = hand;
  for (const meld of exposedSets(hand)) result = concealed(result, meld);
  return result;
}

/** Lists the doubts about which tiles there are. The referee's questions rest on these. */
export function doubtsAboutTiles(hand: HandState, rules: Description): Doubt[] {
  const doubts: Doubt[] = [];
  if ((hand.warnings.length > 0 || hand.unknownSet) && !hand.answered.includes("warnings")) {
    doubts.push({ kind: "warnings", pieces: [], otherwise: [] });
  }
  for (const { pieces } of meldsOf(hand).filter(isFaceDown)) {
    doubts.push({ kind: "secret", pieces, otherwise: [] });
  }
  for (const pieces of unsureOwners(hand)) {
    doubts.push({ kind: "whose", pieces, otherwise: [{ hand: otherOwner(hand, pieces, rules) }] });
  }
  for (const piece of counted(hand).filter(({ doubtful, tile }) => doubtful && isFace(tile))) {
    const names = likelyNames(piece).map((tile) => renamed(hand, piece, tile, rules));
    const otherwise = [...names, removed(hand, piece)].map((other) => ({ hand: other }));
    doubts.push({ kind: "name", pieces: [piece], otherwise });
  }
  return doubts;
}

/** The reader's next best guesses at a tile's face. */
export function likelyNames({ runnersUp = [], tile }: HandTile): string[] {
  return runnersUp.filter((other) => other !== tile && isFace(other)).slice(0, RUNNERS_UP_TRIED);
}

/** Lists the doubts about what a complete hand is worth. */
export function doubtsAboutWorth(
  hand: HandState,
  rules: Description,
  windIsKnown: boolean,
): Doubt[] {
  const doubts: Doubt[] = [];
  if (rules.has_rounds && !windIsKnown) {
    const otherwise = WINDS.slice(1).map((roundWind) => ({ hand, roundWind }));
    doubts.push({ kind: "round_wind", pieces: [], otherwise });
  }
  if (!hand.wasRead) return doubts;
  // A reader is sure that a flower is a flower, never of its number, which pays in some games.
  const flowers = inRole(hand, "flower");
  const unchecked =
    flowers.some(({ named }) => !named) && !hand.answered.includes("flower_numbers");
  if (rules.flowers_by_face && unchecked) {
    doubts.push({ kind: "flower_numbers", pieces: flowers, otherwise: [] });
  }
  // A set that lies apart may only have been laid out that way.
  const apart = exposedSets(hand).flatMap(({ pieces }) => pieces);
  if (apart.length > 0 && !hand.answered.includes("exposed")) {
    doubts.push({ kind: "exposure", pieces: apart, otherwise: [{ hand: allConcealed(hand) }] });
  }
  return doubts;
}

export interface Trial<Of extends Doubt> extends Variation {
  doubt: Of;
}

/** Lists the other answers to all of the doubts, as many as one request can hold. */
export function trialsOf<Of extends Doubt>(doubts: Of[]): Trial<Of>[] {
  const trials = doubts.flatMap((doubt) => doubt.otherwise.map((other) => ({ ...other, doubt })));
  return trials.slice(0, MOST_TRIED);
}

/**
 * Returns the doubts whose answer could change the verdict or the money.
 * `changed` are the trials that came out otherwise. A doubt that was not fully tried is kept. A
 * losing hand is also asked about a playing tile's name, which may be none of those tried, and
 * about any two doubts, which together may make it a win though neither does alone.
 */
export function worthAsking<Of extends Doubt>(
  doubts: Of[],
  changed: Trial<Of>[],
  loses: (doubt: Of) => boolean,
): Of[] {
  const trials = trialsOf(doubts);
  const losing = doubts.filter((doubt) => ["whose", "name"].includes(doubt.kind) && loses(doubt));
  return doubts.filter((doubt) => {
    const tried = trials.filter((trial) => trial.doubt === doubt).length;
    if (tried === 0 || tried < doubt.otherwise.length) return true;
    const namesAPlayingTile = doubt.kind === "name" && doubt.pieces[0]?.role !== "flower";
    if (losing.includes(doubt) && (losing.length > 1 || namesAPlayingTile)) return true;
    return changed.some((trial) => trial.doubt === doubt);
  });
}

export const differ = (one: unknown, other: unknown) =>
  JSON.stringify(one) !== JSON.stringify(other);
