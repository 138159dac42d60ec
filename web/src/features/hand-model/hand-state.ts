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
  /** The name of the taught tile set that read it. */
  tileSet?: string;
}

export interface HandState {
  pieces: HandTile[];
  secrets: number[];
  /** The garden's size, if somebody counted it. */
  flowers: number | null;
  bonuses: string[];
  /** The kinds of question that have been answered. */
  settled: string[];
  wasRead: boolean;
  photo: Photo | null;
  warnings: PhotoResponse["warnings"];
  unknownSet: boolean;
}

export interface Meld {
  id: number;
  secret: boolean;
  pieces: HandTile[];
}

export const NOTHING_HELD: HandState = {
  pieces: [],
  secrets: [],
  flowers: null,
  bonuses: [],
  settled: [],
  wasRead: false,
  photo: null,
  warnings: [],
  unknownSet: false,
};

export const playingSuits = (rules: Description) => (rules.honours_play ? "mpsz" : "mps");
export const flowerSuits = (rules: Description) => (rules.honours_play ? "f" : "zf");

export function roleFor(tile: string, rules: Description): Role {
  if (!isFace(tile)) return "ignored";
  return flowerSuits(rules).includes(suitOf(tile)) ? "flower" : "hand";
}

/** Winds and dragons are flowers in one game only, and the rules can change under a draft. */
export function underRules(held: HandState, rules: Description): HandState {
  const fitted = (piece: HandTile): HandTile => {
    const role = roleFor(piece.tile, rules);
    const changes = piece.role !== "ignored" && (piece.role === "flower") !== (role === "flower");
    return changes ? { ...piece, role, meld: undefined } : piece;
  };
  return { ...held, pieces: held.pieces.map(fitted) };
}

export const facesOf = (pieces: HandTile[]) => pieces.map((piece) => piece.tile);
export const counted = (held: HandState) => held.pieces.filter(({ role }) => role !== "ignored");
export const inPlay = (held: HandState) => counted(held).filter(({ role }) => role !== "flower");

export function inRole(held: HandState, role: Role): HandTile[] {
  const pieces = held.pieces.filter((piece) => piece.role === role);
  return pieces.sort((one, other) => compareTiles(one.tile, other.tile));
}

export function meldsOf(held: HandState): Meld[] {
  const pieces = inRole(held, "meld");
  const ids = new Set(pieces.map((piece) => piece.meld ?? 0));
  return [...ids].map((id) => ({
    id,
    secret: held.secrets.includes(id),
    pieces: pieces.filter((piece) => piece.meld === id),
  }));
}

/** How many tiles it would hold as a win: each declared kong adds one. */
export function fullSize(held: HandState, rules: Description): number {
  return rules.hand_size + meldsOf(held).filter(({ pieces }) => pieces.length === 4).length;
}

export const isShort = (held: HandState, rules: Description) =>
  inPlay(held).length < fullSize(held, rules);

export const isFaceDown = (meld: Meld) => meld.pieces.some(({ tile }) => tile === BACK);

/** A count is never below the flowers that are shown. Null leaves it to those. */
export function flowerCount(held: HandState): number | null {
  return held.flowers === null ? null : Math.max(held.flowers, inRole(held, "flower").length);
}

/** "123m 45p" */
function written(pieces: HandTile[]): string {
  return facesOf(pieces)
    .join(" ")
    .replace(/([a-z]) (?=\d\1)/g, "");
}

/** A secret that nobody has named yet is left out. */
export function notation(held: HandState): string {
  const melds = meldsOf(held).filter((meld) => !isFaceDown(meld));
  const parts = [
    ...melds.map(({ secret, pieces }) =>
      secret ? `(${written(pieces)})` : `[${written(pieces)}]`,
    ),
    written(inRole(held, "hand")),
    ...inRole(held, "winning").map(({ tile }) => `+${tile}`),
    written(inRole(held, "flower")),
  ];
  return parts.filter(Boolean).join(" ");
}

export function amended(held: HandState, pieces: HandTile[], change: Partial<HandTile>): HandState {
  const ids = pieces.map(({ id }) => id);
  const amend = (piece: HandTile) => (ids.includes(piece.id) ? { ...piece, ...change } : piece);
  return { ...held, pieces: held.pieces.map(amend) };
}

export function settle(held: HandState, kind: string): HandState {
  return { ...held, settled: [...new Set([...held.settled, kind])] };
}

export function added(held: HandState, tile: string, role: Role): HandState {
  const id = Math.max(-1, ...held.pieces.map((piece) => piece.id)) + 1;
  return { ...held, pieces: [...held.pieces, { id, tile, role }] };
}

export function meldAround(held: HandState, piece: HandTile): Meld | undefined {
  return meldsOf(held).find(({ id }) => piece.role === "meld" && id === piece.meld);
}

export function concealed(held: HandState, meld: Meld): HandState {
  const role = isFaceDown(meld) ? "ignored" : "hand";
  return asSecret(amended(held, meld.pieces, { role, meld: undefined }), meld.id, false);
}

export function asSecret(held: HandState, meld: number, secret: boolean): HandState {
  const others = held.secrets.filter((id) => id !== meld);
  return { ...held, secrets: secret ? [...others, meld] : others };
}

export function locked(held: HandState, pieces: HandTile[], secret = false): HandState {
  const meld = Math.max(-1, ...held.pieces.map((piece) => piece.meld ?? -1)) + 1;
  return asSecret(amended(held, pieces, { role: "meld", meld }), meld, secret);
}

/** Concealed pieces with these faces, never the winning tile. Those in `first` are preferred. */
export function piecesFor(
  held: HandState,
  tiles: readonly string[],
  first: HandTile[] = [],
): HandTile[] {
  const found: HandTile[] = [];
  const candidates = [...first, ...inRole(held, "hand")];
  for (const tile of tiles) {
    const piece = candidates.find((each) => each.tile === tile && !found.includes(each));
    if (piece) found.push(piece);
  }
  return found;
}

/** A secret's four tiles are one face, so they are named together. */
export function renamed(
  held: HandState,
  piece: HandTile,
  tile: string,
  rules: Description,
): HandState {
  const meld = meldAround(held, piece);
  const fitting = roleFor(tile, rules);
  const keepsRole = fitting === "hand" && (piece.role === "meld" || piece.role === "winning");
  const change = { tile, role: keepsRole ? piece.role : fitting, doubtful: false };
  if (meld?.secret) return amended(held, meld.pieces, change);
  const rest = meld && !keepsRole ? concealed(held, meld) : held;
  return amended(rest, [piece], { ...change, named: true });
}

/** A photographed tile is only left out, so that it can be brought back. */
export function removed(held: HandState, piece: HandTile): HandState {
  const meld = meldAround(held, piece);
  let rest = held;
  if (meld) {
    const staysAPong = meld.pieces.length === 4 && !meld.secret;
    if (!staysAPong) rest = concealed(held, meld);
  }
  if (piece.box) return amended(rest, [piece], { role: "ignored", unsureWhose: false });
  return { ...rest, pieces: rest.pieces.filter(({ id }) => id !== piece.id) };
}

export function broughtBack(held: HandState, piece: HandTile, rules: Description): HandState {
  return amended(held, [piece], { role: roleFor(piece.tile, rules), unsureWhose: false });
}

export function wonOn(held: HandState, piece: HandTile | null): HandState {
  const without = amended(held, inRole(held, "winning"), { role: "hand" });
  return piece ? amended(without, [piece], { role: "winning" }) : without;
}

/** The hand as the referee parsed it. Pieces with the same face are kept, with their boxes. */
export function reshaped(held: HandState, typed: Typed): HandState {
  const spare = counted(held).filter(({ tile }) => tile !== BACK);
  let result: HandState = {
    ...held,
    secrets: [],
    pieces: held.pieces.filter((p) => !spare.includes(p)),
  };
  let nextId = Math.max(-1, ...held.pieces.map(({ id }) => id)) + 1;
  const faceDown = meldsOf(held).filter(isFaceDown);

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
    result = locked(result, pieces, secret);
  }
  if (typed.winning) take(typed.winning, "winning");
  for (const tile of typed.concealed) take(tile, "hand");
  for (const tile of typed.garden) take(tile, "flower");
  return result;
}

export function heldAsSeen(seen: PhotoResponse, picture: string | null): HandState {
  const pieces = seen.tiles.map(
    (each, id): HandTile => ({
      id,
      tile: each.tile,
      role: each.role,
      meld: each.meld ?? undefined,
      box: each.box,
      runnersUp: each.runners_up,
      doubtful: each.doubtful,
      unsureWhose: each.unsure_whose,
    }),
  );
  let held: HandState = {
    ...NOTHING_HELD,
    pieces,
    wasRead: true,
    photo: picture ? { picture, size: seen.size } : null,
    warnings: seen.warnings,
    unknownSet: seen.unknown_set,
  };
  // A secret is laid with some of its tiles face down. Those are the same as any that shows.
  for (const meld of meldsOf(held).filter(isFaceDown)) {
    const tile = meld.pieces.find((piece) => piece.tile !== BACK)?.tile ?? BACK;
    const backs = meld.pieces.filter((piece) => piece.tile === BACK);
    held = asSecret(amended(held, backs, { tile, doubtful: false }), meld.id, true);
  }
  return held;
}
