// Puts a player's pieces into the groups that the referee found, so a drawn tile is a real one.
import type { Group } from "../../api/types.gen";
import { type DrawnGroup, heldInWords } from "../../tiles";
import { facesOf, type HandState, type HandTile, inRole, meldsOf } from "./hand-state";

export interface Arranged extends DrawnGroup {
  pieces: HandTile[];
  kind?: Group["kind"];
  name?: string;
}

function drawn(pieces: HandTile[], more: Partial<Arranged> = {}): Arranged {
  const winning = pieces.findIndex(({ role }) => role === "winning");
  return { pieces, tiles: facesOf(pieces), winning: winning < 0 ? null : winning, ...more };
}

/**
 * `layout` may be of the hand before its last edit: a group that no longer fits is skipped, and
 * what is left over comes last.
 */
export function arranged(held: HandState, layout: Group[] = [], joker?: string | null): Arranged[] {
  const groups = meldsOf(held).map(({ pieces, secret }) => {
    const how = secret ? "secret" : "exposed";
    return drawn(pieces, { held: how, caption: heldInWords(how) });
  });
  let free = [...inRole(held, "hand"), ...inRole(held, "winning")];

  for (const group of layout.filter((each) => each.held === "concealed")) {
    const pieces: HandTile[] = [];
    for (const [place, tile] of group.tiles.entries()) {
      const face = group.jokers.includes(place) ? (joker ?? tile) : tile;
      const same = free.filter((piece) => piece.tile === face && !pieces.includes(piece));
      const piece = group.winning === place ? same.at(-1) : same[0];
      if (piece) pieces.push(piece);
    }
    if (pieces.length < group.tiles.length) continue;
    free = free.filter((piece) => !pieces.includes(piece));
    groups.push(
      drawn(pieces, {
        tiles: group.tiles,
        jokers: group.jokers,
        kind: group.kind,
        name: group.name,
      }),
    );
  }
  return free.length > 0 ? [...groups, drawn(free, { kind: "loose" })] : groups;
}

/** In the order that they were keyed in, so nothing jumps while somebody is still tapping. */
export function inKeyedOrder(held: HandState): Arranged[] {
  const runs: HandTile[][] = [];
  const setOf = (piece: HandTile) => (piece.role === "meld" ? `meld ${piece.meld}` : piece.keyed);
  for (const piece of held.pieces.filter(({ role }) => role !== "ignored" && role !== "flower")) {
    const set = setOf(piece);
    const run = runs.find(([first]) => set !== undefined && first && setOf(first) === set);
    if (run) run.push(piece);
    else runs.push([piece]);
  }
  return runs.map((pieces) => {
    const meld = pieces[0]?.role === "meld" ? pieces[0].meld : undefined;
    if (meld === undefined) return drawn(pieces);
    const how = held.secrets.includes(meld) ? "secret" : "exposed";
    return drawn(pieces, { held: how, caption: heldInWords(how) });
  });
}

export function withDoubtOn(groups: Arranged[], pieces: HandTile[]): Arranged[] {
  const ids = pieces.map(({ id }) => id);
  return groups.map((group) => ({
    ...group,
    doubtful: group.pieces.flatMap(({ id }, place) => (ids.includes(id) ? [place] : [])),
  }));
}
