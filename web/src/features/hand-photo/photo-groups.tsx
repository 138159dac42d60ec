// Each row or heap of a photo, with one button that counts all of it or leaves all of it out.
import "./photo-marks.css";
import type { Description } from "../../api/types.gen";
import { t } from "../../lib/i18n";
import { isFace, TileRow } from "../../tiles";
import { Button } from "../../ui";
import {
  facesOf,
  type HandState,
  type HandTile,
  roleFor,
  withPiecesChanged,
} from "../hand-model/hand-state";

const isCounted = (piece: HandTile) => piece.role !== "ignored";

/** The tiles of each row or heap that shows a face, in the reader's order. Walls are left out. */
export function groupsOf(hand: HandState): HandTile[][] {
  const groups = new Map<number, HandTile[]>();
  for (const piece of hand.pieces) {
    if (piece.group !== undefined) {
      groups.set(piece.group, [...(groups.get(piece.group) ?? []), piece]);
    }
  }
  return [...groups.values()].filter((group) =>
    group.some((it) => isFace(it.tile) || isCounted(it)),
  );
}

/** Leaves the tiles out. Each keeps its set's number, so that counting them again restores it. */
export function leftOut(hand: HandState, pieces: HandTile[]): HandState {
  return withPiecesChanged(hand, pieces, { role: "ignored", unsureWhose: false });
}

/** Counts the tiles. A set that is whole again is an exposed set or a secret as it was before. */
export function countedIn(hand: HandState, pieces: HandTile[], rules: Description): HandState {
  let result = hand;
  for (const piece of pieces.filter((each) => !isCounted(each))) {
    const set = pieces.filter(({ meld }) => meld !== undefined && meld === piece.meld);
    const isInASet = set.length >= 3 && !set.some(isCounted);
    const role = isInASet ? "meld" : roleFor(piece.tile, rules);
    result = withPiecesChanged(result, [piece], { role, unsureWhose: false });
  }
  return result;
}

interface Props {
  hand: HandState;
  rules: Description;
  change(hand: HandState): void;
}

export function PhotoGroups({ hand, rules, change }: Props) {
  return (
    <ul class="photo-groups">
      {groupsOf(hand).map((group) => {
        const isIn = group.some(isCounted);
        const shown = group.filter((piece) => (isIn ? isCounted(piece) : isFace(piece.tile)));
        const flip = () => change(isIn ? leftOut(hand, group) : countedIn(hand, group, rules));
        return (
          <li key={group[0]?.id} class={isIn ? "" : "left-out"}>
            <TileRow tiles={facesOf(shown)} size="tiny" />
            <Button onClick={flip}>{isIn ? t("Leave out") : t("Count")}</Button>
          </li>
        );
      })}
    </ul>
  );
}
