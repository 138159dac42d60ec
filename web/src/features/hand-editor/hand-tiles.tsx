import { HandView } from "../../tiles";
import { withDoubtOn } from "../hand-model/arrange";
import { counted, facesOf, inRole, isShort } from "../hand-model/hand-state";
import type { Asking } from "../hand-questions/question";
import type { Editing } from "./editing";

interface Props {
  editing: Editing;
  asking?: Asking | null;
}

/** The hand, drawn once. A tap on a tile changes it, or answers the question that wants one. */
export function HandTiles({ editing, asking }: Props) {
  const { held, rules, groups, open } = editing;
  const marked = asking?.pieces ?? counted(held).filter(({ doubtful }) => doubtful);

  function pick(group: number, place: number): void {
    const piece = groups[group]?.pieces[place];
    if (piece && asking?.onPick) asking.onPick(piece);
    else if (piece) open({ piece: piece.id });
  }

  // A Filipino garden can hold twenty, and only their number matters, so it is told in words.
  // But a tile that a hand lacks may have been taken for a flower.
  const flowers = inRole(held, "flower");
  const drawsAll = rules.honours_play || (!asking && isShort(held, rules));
  const drawn = drawsAll ? flowers : flowers.filter((piece) => marked.includes(piece));

  function pickFlower(tile: string): void {
    const piece = drawn.find((each) => each.tile === tile);
    if (piece) open({ piece: piece.id });
  }

  return (
    <HandView
      groups={withDoubtOn(groups, marked)}
      flowers={facesOf(drawn)}
      onPick={pick}
      onPickFlower={pickFlower}
    />
  );
}
