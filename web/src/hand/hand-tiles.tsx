import { HandView } from "../tiles";
import { withDoubtOn } from "./arrange";
import { counted, facesOf, inRole } from "./held";
import type { Asking } from "./question";
import type { Editing } from "./tools";

/** The hand, drawn once. A tap on a tile changes it, or answers the question that wants one. */
export function HandTiles({ editing, asking }: { editing: Editing; asking?: Asking | null }) {
  const { held, rules, groups, open } = editing;
  const marked = asking?.pieces ?? counted(held).filter(({ doubtful }) => doubtful);

  function pick(group: number, place: number): void {
    const piece = groups[group]?.pieces[place];
    if (piece && asking?.onPick) asking.onPick(piece);
    else if (piece) open({ piece: piece.id });
  }

  // A Filipino garden can hold twenty, and only their number matters, so it is told in words.
  const flowers = inRole(held, "flower");
  const drawn = rules.honours_play ? flowers : flowers.filter((piece) => marked.includes(piece));
  return (
    <HandView
      groups={withDoubtOn(groups, marked)}
      flowers={facesOf(drawn)}
      onPick={pick}
      onPickFlower={() => open("flowers")}
    />
  );
}
