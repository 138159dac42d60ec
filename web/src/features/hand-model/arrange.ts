// Groups a hand's tiles for drawing, so that a tap on a drawn tile finds the tile to change.
import type { Description, Group } from "../../api/types.gen";
import { type DrawnGroup, heldInWords } from "../../tiles";
import {
  facesOf,
  type HandState,
  type HandTile,
  inRole,
  meldsOf,
  specialSetOf,
} from "./hand-state";

export interface Arranged extends DrawnGroup {
  pieces: HandTile[];
  kind?: Group["kind"];
  name?: string;
}

function drawn(pieces: HandTile[], more: Partial<Arranged> = {}): Arranged {
  const winning = pieces.findIndex(({ role }) => role === "winning");
  return { pieces, tiles: facesOf(pieces), winning: winning < 0 ? null : winning, ...more };
}

function drawnMeld(pieces: HandTile[], secret: boolean, rules: Description): Arranged {
  const how = secret ? "secret" : "exposed";
  const special = specialSetOf(facesOf(pieces), rules);
  return drawn(pieces, { held: how, caption: special?.name ?? heldInWords(how) });
}

/**
 * Puts the hand's tiles in the referee's groups. `layout` may be of the hand before its last edit:
 * a group that no longer fits is skipped, and what is left over comes last.
 */
export function arranged(hand: HandState, rules: Description, layout: Group[] = []): Arranged[] {
  const groups = meldsOf(hand).map(({ pieces, secret }) => drawnMeld(pieces, secret, rules));
  let free = [...inRole(hand, "hand"), ...inRole(hand, "winning")];

  for (const group of layout.filter((each) => each.held === "concealed")) {
    const pieces: HandTile[] = [];
    for (const [place, face] of group.faces.entries()) {
      const same = free.filter((piece) => piece.tile === face && !pieces.includes(piece));
      const piece = group.winning === place ? same.at(-1) : same[0];
      if (piece) pieces.push(piece);
    }
    if (pieces.length < group.tiles.length) continue;
    free = free.filter((piece) => !pieces.includes(piece));
    groups.push(
      drawn(pieces, {
        tiles: group.tiles,
        faces: group.faces,
        jokers: group.jokers,
        kind: group.kind,
        name: group.name,
      }),
    );
  }
  return free.length > 0 ? [...groups, drawn(free, { kind: "loose" })] : groups;
}

/** Groups the tiles in the order that they were keyed in, so that none jumps during the keying. */
export function inKeyedOrder(hand: HandState, rules: Description): Arranged[] {
  const runs: HandTile[][] = [];
  const setOf = (piece: HandTile) => (piece.role === "meld" ? `meld ${piece.meld}` : piece.keyed);
  for (const piece of hand.pieces.filter(({ role }) => role !== "ignored" && role !== "flower")) {
    const set = setOf(piece);
    const run = runs.find(([first]) => set !== undefined && first && setOf(first) === set);
    if (run) run.push(piece);
    else runs.push([piece]);
  }
  return runs.map((pieces) => {
    const meld = pieces[0]?.role === "meld" ? pieces[0].meld : undefined;
    if (meld === undefined) return drawn(pieces);
    return drawnMeld(pieces, hand.secrets.includes(meld), rules);
  });
}

/** Marks these tiles as doubtful in their groups. */
export function withDoubtOn(groups: Arranged[], pieces: HandTile[]): Arranged[] {
  const ids = pieces.map(({ id }) => id);
  return groups.map((group) => ({
    ...group,
    doubtful: group.pieces.flatMap(({ id }, place) => (ids.includes(id) ? [place] : [])),
  }));
}
