// The tiles that one player holds, as photographed or entered so far. Every edit gives a new copy.
import type { Description, PhotoResponse, Hand as Typed } from "../../api/types.gen";
import { BACK, compareTiles, isFace, suitOf } from "../../tiles";

export type Role = "hand" | "meld" | "winning" | "flower" | "ignored";
export type Box = [left: number, top: number, right: number, bottom: number];

/** One physical tile. */
export interface HandTile {
  id: number;
  tile: string;
  role: Role;
  /** Shared by the tiles of one exposed set or secret. */
  meld?: number;
  /** Shared by the tiles that one key of the keypad made into a set. */
  keyed?: number;
  /** Shared by the tiles of one row or heap in the photo. */
  group?: number;
  box?: Box;
  runnersUp?: string[];
  doubtful?: boolean;
  unsureWhose?: boolean;
  /** A person has said what it is. */
  named?: boolean;
}

export interface Photo {
  picture: string; // a small copy, as a data address
  size: readonly [number, number]; // of the photo that was read, which the boxes refer to
}

export interface HandState {
  pieces: HandTile[];
  /** The melds that were declared with no discard: secret kongs, and special sets. */
  secrets: number[];
  /** The ids of each set of three that the photo showed apart, and so as exposed. */
  laidApart?: number[][];
  /** The garden's size, if somebody counted it. */
  flowers: number | null;
  bonuses: string[];
  /** The kinds of question that have been answered. */
  answered: string[];
  wasRead: boolean;
  photo: Photo | null;
  /** The name of the taught tile set that read it. */
  tileSet?: string;
  warnings: PhotoResponse["warnings"];
  unknownSet: boolean;
}

export interface Meld {
  id: number;
  secret: boolean;
  pieces: HandTile[];
}

export const EMPTY_HAND: HandState = {
  pieces: [],
  secrets: [],
  flowers: null,
  bonuses: [],
  answered: [],
  wasRead: false,
  photo: null,
  warnings: [],
  unknownSet: false,
};

export const playingSuits = (rules: Description) => (rules.honours_play ? "mpsz" : "mps");
export const flowerSuits = (rules: Description) => (rules.honours_play ? "f" : "zf");

/** Whether a tile is a playing tile or a flower under these rules. A back is neither. */
export function roleFor(tile: string, rules: Description): Role {
  if (!isFace(tile)) return "ignored";
  return flowerSuits(rules).includes(suitOf(tile)) ? "flower" : "hand";
}

/** The game's special set, such as Beauty, that these faces make, if they make one. */
export function specialSetOf(faces: readonly string[], rules: Description) {
  const sorted = (tiles: readonly string[]) => [...tiles].sort(compareTiles).join();
  return rules.special_sets.find(({ tiles }) => sorted(tiles) === sorted(faces));
}

/**
 * Gives each tile the role that these rules have for it, since the rules can change under a draft.
 * Winds and dragons are flowers in some games only, and a special set is never exposed.
 */
export function underRules(hand: HandState, rules: Description): HandState {
  const fitted = (piece: HandTile): HandTile => {
    const role = roleFor(piece.tile, rules);
    const changes = piece.role !== "ignored" && (piece.role === "flower") !== (role === "flower");
    return changes ? { ...piece, role, meld: undefined } : piece;
  };
  let result = { ...hand, pieces: hand.pieces.map(fitted) };
  for (const { id, pieces } of meldsOf(result)) {
    if (specialSetOf(facesOf(pieces), rules)) result = asSecret(result, id, true);
    else if (pieces.length === 3) result = asSecret(result, id, false); // it was special once
  }
  return result;
}

export const facesOf = (pieces: HandTile[]) => pieces.map((piece) => piece.tile);
/** The tiles that were not left out, flowers included. */
export const counted = (hand: HandState) => hand.pieces.filter(({ role }) => role !== "ignored");
/** The tiles that make up the sets and the pair. */
export const inPlay = (hand: HandState) => counted(hand).filter(({ role }) => role !== "flower");

/** The tiles that have this role, sorted. */
export function inRole(hand: HandState, role: Role): HandTile[] {
  const pieces = hand.pieces.filter((piece) => piece.role === role);
  return pieces.sort((one, other) => compareTiles(one.tile, other.tile));
}

/** The exposed sets, secrets and declared special sets. */
export function meldsOf(hand: HandState): Meld[] {
  const pieces = inRole(hand, "meld");
  const ids = new Set(pieces.map((piece) => piece.meld ?? 0));
  return [...ids].map((id) => ({
    id,
    secret: hand.secrets.includes(id),
    pieces: pieces.filter((piece) => piece.meld === id),
  }));
}

/** How many tiles the hand needs to win. Each declared set of four adds one. */
export function fullSize(hand: HandState, rules: Description): number {
  return rules.hand_size + meldsOf(hand).filter(({ pieces }) => pieces.length === 4).length;
}

export const isShort = (hand: HandState, rules: Description) =>
  inPlay(hand).length < fullSize(hand, rules);

export const isFaceDown = (meld: Meld) => meld.pieces.some(({ tile }) => tile === BACK);

/** The number of flowers as it was counted, never below those shown. Null if nobody counted. */
export function flowerCount(hand: HandState): number | null {
  return hand.flowers === null ? null : Math.max(hand.flowers, inRole(hand, "flower").length);
}

/** Writes tiles in the notation, as in "123m 45p". */
function written(pieces: HandTile[]): string {
  return facesOf(pieces)
    .join(" ")
    .replace(/([a-z]) (?=\d\1)/g, "");
}

/** Writes the hand as the referee reads it. A secret that nobody has named yet is left out. */
export function notation(hand: HandState): string {
  const melds = meldsOf(hand).filter((meld) => !isFaceDown(meld));
  const parts = [
    ...melds.map(({ secret, pieces }) =>
      secret ? `(${written(pieces)})` : `[${written(pieces)}]`,
    ),
    written(inRole(hand, "hand")),
    ...inRole(hand, "winning").map(({ tile }) => `+${tile}`),
    written(inRole(hand, "flower")),
  ];
  return parts.filter(Boolean).join(" ");
}

export function withPiecesChanged(
  hand: HandState,
  pieces: HandTile[],
  change: Partial<HandTile>,
): HandState {
  const ids = pieces.map(({ id }) => id);
  const amend = (piece: HandTile) => (ids.includes(piece.id) ? { ...piece, ...change } : piece);
  return { ...hand, pieces: hand.pieces.map(amend) };
}

/** Notes that a kind of question has been answered, so that it is not asked again. */
export function withAnswered(hand: HandState, kind: string): HandState {
  return { ...hand, answered: [...new Set([...hand.answered, kind])] };
}

export function added(hand: HandState, tile: string, role: Role): HandState {
  const id = Math.max(-1, ...hand.pieces.map((piece) => piece.id)) + 1;
  return { ...hand, pieces: [...hand.pieces, { id, tile, role }] };
}

export function meldAround(hand: HandState, piece: HandTile): Meld | undefined {
  return meldsOf(hand).find(({ id }) => piece.role === "meld" && id === piece.meld);
}

/** Breaks up a meld and returns its tiles to the hand. Face-down ones are left out. */
export function concealed(hand: HandState, meld: Meld): HandState {
  const role = isFaceDown(meld) ? "ignored" : "hand";
  return asSecret(withPiecesChanged(hand, meld.pieces, { role, meld: undefined }), meld.id, false);
}

export function asSecret(hand: HandState, meld: number, secret: boolean): HandState {
  const others = hand.secrets.filter((id) => id !== meld);
  return { ...hand, secrets: secret ? [...others, meld] : others };
}

/** Makes these tiles an exposed set, or a secret. */
export function withMeld(hand: HandState, pieces: HandTile[], secret = false): HandState {
  const meld = Math.max(-1, ...hand.pieces.map((piece) => piece.meld ?? -1)) + 1;
  return asSecret(withPiecesChanged(hand, pieces, { role: "meld", meld }), meld, secret);
}

/** Finds concealed tiles with these faces, preferring those in `first`. Never the winning tile. */
export function piecesFor(
  hand: HandState,
  tiles: readonly string[],
  first: HandTile[] = [],
): HandTile[] {
  const found: HandTile[] = [];
  const candidates = [...first, ...inRole(hand, "hand")];
  for (const tile of tiles) {
    const piece = candidates.find((each) => each.tile === tile && !found.includes(each));
    if (piece) found.push(piece);
  }
  return found;
}

/** Gives a tile another face. The four tiles of a secret kong are renamed together. */
export function renamed(
  hand: HandState,
  piece: HandTile,
  tile: string,
  rules: Description,
): HandState {
  const meld = meldAround(hand, piece);
  const fitting = roleFor(tile, rules);
  const keepsRole = fitting === "hand" && (piece.role === "meld" || piece.role === "winning");
  const change = { tile, role: keepsRole ? piece.role : fitting, doubtful: false };
  const isOneFace = new Set(facesOf(meld?.pieces ?? [])).size === 1;
  if (meld?.secret && isOneFace) return withPiecesChanged(hand, meld.pieces, change);
  const rest = meld && !keepsRole ? concealed(hand, meld) : hand;
  return withPiecesChanged(rest, [piece], { ...change, named: true });
}

/** Takes a tile out. A photographed one is only marked as left out, so that it can come back. */
export function removed(hand: HandState, piece: HandTile): HandState {
  const meld = meldAround(hand, piece);
  let rest = hand;
  if (meld) {
    const staysAPong = meld.pieces.length === 4 && !meld.secret;
    if (!staysAPong) rest = concealed(hand, meld);
  }
  if (piece.box) return withPiecesChanged(rest, [piece], { role: "ignored", unsureWhose: false });
  return { ...rest, pieces: rest.pieces.filter(({ id }) => id !== piece.id) };
}

export function broughtBack(hand: HandState, piece: HandTile, rules: Description): HandState {
  return withPiecesChanged(hand, [piece], { role: roleFor(piece.tile, rules), unsureWhose: false });
}

/** Makes this the winning tile, in place of any other. Null leaves the hand with none. */
export function withWinningTile(hand: HandState, piece: HandTile | null): HandState {
  const without = withPiecesChanged(hand, inRole(hand, "winning"), { role: "hand" });
  return piece ? withPiecesChanged(without, [piece], { role: "winning" }) : without;
}

/** Replaces the tiles with a parsed hand's. Those with the same face keep their place in the photo. */
export function withParsedTiles(hand: HandState, typed: Typed): HandState {
  const spare = counted(hand).filter(({ tile }) => tile !== BACK);
  let result: HandState = {
    ...hand,
    secrets: [],
    pieces: hand.pieces.filter((p) => !spare.includes(p)),
  };
  let nextId = Math.max(-1, ...hand.pieces.map(({ id }) => id)) + 1;
  const faceDown = meldsOf(hand).filter(isFaceDown);

  function take(tile: string, role: Role): HandTile {
    const same = spare.filter((piece) => piece.tile === tile);
    const old = same.find((piece) => piece.role === role) ?? same[0];
    if (old) spare.splice(spare.indexOf(old), 1);
    const piece = { ...(old ?? { id: nextId++, tile }), role, meld: undefined };
    result = { ...result, pieces: [...result.pieces, piece] };
    return piece;
  }

  for (const { id } of faceDown) result = asSecret(result, id, true);
  for (const { tiles, secret } of typed.melds) {
    const pieces = tiles.map((tile) => take(tile, "meld"));
    result = withMeld(result, pieces, secret);
  }
  if (typed.winning) take(typed.winning, "winning");
  for (const tile of typed.concealed) take(tile, "hand");
  for (const tile of typed.garden) take(tile, "flower");
  return result;
}

/** Turns the reader's answer into a hand. `picture` is a small copy of the photo, if there is one. */
export function handFromPhoto(seen: PhotoResponse, picture: string | null): HandState {
  const pieces = seen.tiles.map(
    (each, id): HandTile => ({
      id,
      tile: each.tile,
      role: each.role,
      meld: each.meld ?? undefined,
      group: each.group,
      box: each.box,
      runnersUp: each.runners_up,
      doubtful: each.doubtful,
      unsureWhose: each.unsure_whose,
    }),
  );
  let hand: HandState = {
    ...EMPTY_HAND,
    pieces,
    wasRead: true,
    photo: picture ? { picture, size: seen.size } : null,
    tileSet: seen.tile_set ?? undefined,
    warnings: seen.warnings,
    unknownSet: seen.unknown_set,
  };
  // A secret is laid with some of its tiles face down. Those are the same as any that shows.
  for (const meld of meldsOf(hand).filter(isFaceDown)) {
    const tile = meld.pieces.find((piece) => piece.tile !== BACK)?.tile ?? BACK;
    const backs = meld.pieces.filter((piece) => piece.tile === BACK);
    hand = asSecret(withPiecesChanged(hand, backs, { tile, doubtful: false }), meld.id, true);
  }
  const apart = meldsOf(hand).filter(({ pieces, secret }) => pieces.length === 3 && !secret);
  return { ...hand, laidApart: apart.map((meld) => meld.pieces.map(({ id }) => id)) };
}

/** A new photo's tiles in place of the old ones. What no photo of a hand shows is kept. */
export function withNewPhoto(hand: HandState, read: HandState): HandState {
  let result = { ...read, flowers: hand.flowers, bonuses: hand.bonuses };
  if (inRole(read, "flower").length > 0) return result;
  for (const { tile, box } of inRole(hand, "flower")) {
    if (!box) result = added(result, tile, "flower");
  }
  return result;
}

/** A typed hand in place of the old tiles. The photo stays, and none of its doubts do. */
export function retyped(hand: HandState, typed: Typed): HandState {
  // Typing the hand says nothing about a garden that was already entered.
  const garden = typed.garden.length > 0 ? typed.garden : facesOf(inRole(hand, "flower"));
  const pieces = hand.pieces
    .filter(({ tile }) => tile !== BACK)
    .map((piece) => ({ ...piece, doubtful: false, unsureWhose: false }));
  const answered = ["exposed", "warnings", "flower_numbers"];
  return withParsedTiles({ ...hand, pieces, answered, laidApart: [] }, { ...typed, garden });
}

/** The hand with no tiles. Its house bonuses stay, and so does a count of no flowers. */
export function withoutTiles(hand: HandState): HandState {
  return { ...EMPTY_HAND, bonuses: hand.bonuses, flowers: hand.flowers === 0 ? 0 : null };
}
