// A hand's tiles, with the doubtful ones marked.
import { HandView } from "../../tiles";
import { withDoubtOn } from "../hand-model/arrange";
import { counted, facesOf, inRole, isShort } from "../hand-model/hand-state";
import type { Question } from "../hand-questions/question";
import type { Editing } from "./editing";

interface Props {
  editing: Editing;
  question?: Question | null;
}

/** The hand, drawn once. A tap on a tile changes it, or answers the question that wants one. */
export function HandTiles({ editing, question }: Props) {
  const { hand, rules, groups, open } = editing;
  const marked = question?.pieces ?? counted(hand).filter(({ doubtful }) => doubtful);

  function pick(group: number, place: number): void {
    const piece = groups[group]?.pieces[place];
    if (piece && question?.onPick) question.onPick(piece);
    else if (piece) open({ piece: piece.id });
  }

  // Where only their number matters, flowers are not drawn: a garden can hold twenty. A short hand
  // does show them, since a tile that it lacks may have been taken for one.
  const flowers = inRole(hand, "flower");
  const drawsAll = rules.flowers_by_face || (!question && isShort(hand, rules));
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
