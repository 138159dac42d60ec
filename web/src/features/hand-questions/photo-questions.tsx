// Turns each of a photo's doubts into a question, with its answers.
import { t } from "../../lib/i18n";
import { go } from "../../lib/router";
import { pickTile, Tile, TileRow, tileName, WINDS } from "../../tiles";
import { Button } from "../../ui";
import type { Editing } from "../hand-editor/editing";
import {
  facesOf,
  type HandTile,
  playingSuits,
  removed,
  renamed,
  withAnswered,
  withPiecesChanged,
} from "../hand-model/hand-state";
import { photoBeforeLesson } from "../hand-photo/read-photo";
import { warningText } from "../hand-photo/warnings";
import { allConcealed, type Doubt, exposedSets, likelyNames, otherOwner } from "./photo-doubts";
import type { Question } from "./question";

function aboutWarnings({ hand, camera, change, open, read }: Editing): Question {
  const unknown = hand.unknownSet ? [t("These tiles look new to me.")] : [];
  const earlier = photoBeforeLesson(hand);

  return {
    says: [...unknown, ...hand.warnings.map(warningText)].join(" "),
    decides: true,
    answers: (
      <>
        <Button onClick={() => change(withAnswered(hand, "warnings"))}>{t("Go on")}</Button>
        {hand.photo && hand.warnings.length > 0 && !hand.unknownSet && (
          <Button onClick={() => open("photo")}>{t("See the photo")}</Button>
        )}
        {earlier && <Button onClick={() => camera.use(earlier, read)}>{t("Read it again")}</Button>}
        {hand.unknownSet && !earlier && (
          <Button onClick={() => go("teach")}>{t("Teach this set")}</Button>
        )}
      </>
    ),
  };
}

function aboutSecret(
  { hand, rules, change }: Editing,
  pieces: HandTile[],
  first: HandTile,
): Question {
  async function pick(): Promise<void> {
    const tile = await pickTile(t("Which tile lies face down?"), playingSuits(rules));
    if (tile) change(renamed(hand, first, tile, rules));
  }
  return {
    says: t("Which tile lies face down?"),
    decides: true,
    pieces,
    answers: (
      <>
        <Button onClick={pick}>{t("Pick the tile")}</Button>
        <Button onClick={() => change(removed(hand, first))}>{t("Not in this hand")}</Button>
      </>
    ),
  };
}

function aboutOwner(
  { hand, rules, change }: Editing,
  pieces: HandTile[],
  first: HandTile,
): Question {
  const asSeen = withPiecesChanged(hand, pieces, { unsureWhose: false });
  const flipped = otherOwner(hand, pieces, rules);
  const [within, without] = first.role === "ignored" ? [flipped, asSeen] : [asSeen, flipped];
  return {
    says:
      pieces.length === 1 ? t("Is this tile part of the hand?") : t("Are these part of the hand?"),
    decides: true,
    pieces,
    shows: <TileRow tiles={facesOf(pieces)} size="small" />,
    answers: (
      <>
        <Button onClick={() => change(within)}>{t("Yes")}</Button>
        <Button onClick={() => change(without)}>{t("No")}</Button>
      </>
    ),
  };
}

function aboutName({ hand, rules, change, open }: Editing, piece: HandTile): Question {
  const become = (tile: string) => change(renamed(hand, piece, tile, rules));
  return {
    says: t("Is the marked tile {tile}?", { tile: tileName(piece.tile) }),
    decides: true,
    pieces: [piece],
    answers: (
      <>
        <Button onClick={() => become(piece.tile)}>{t("Yes")}</Button>
        {likelyNames(piece).map((tile) => (
          <Tile key={tile} name={tile} onPick={() => become(tile)} />
        ))}
        <Button kind="link" onClick={() => open({ piece: piece.id })}>
          {t("Other")}
        </Button>
      </>
    ),
  };
}

function aboutFlowerNumbers({ hand, change, open }: Editing, pieces: HandTile[]): Question {
  return {
    says: t("A flower's number pays. Are these right?"),
    decides: true,
    shows: <TileRow tiles={facesOf(pieces)} size="small" />,
    yes: () => change(withAnswered(hand, "flower_numbers")),
    answers: <Button onClick={() => open("flowers")}>{t("No, change them")}</Button>,
  };
}

function aboutExposure({ hand, change, open }: Editing, pieces: HandTile[]): Question {
  const several = exposedSets(hand).length > 1;
  return {
    says: several
      ? t("Were the exposed sets all made from discards?")
      : t("Was this set made from a discard?"),
    decides: true,
    shows: !several && <TileRow tiles={facesOf(pieces)} size="small" />,
    yes: () => change(withAnswered(hand, "exposed")),
    answers: (
      <>
        <Button onClick={() => change(withAnswered(allConcealed(hand), "exposed"))}>
          {t("No, concealed")}
        </Button>
        {several && <Button onClick={() => open("exposed")}>{t("Only some")}</Button>}
      </>
    ),
  };
}

function aboutRoundWind(choose: (wind: string) => void): Question {
  return {
    says: t("Which wind is this round?"),
    decides: true,
    answers: WINDS.map((wind) => (
      <Button key={wind} onClick={() => choose(wind)}>
        {tileName(wind)}
      </Button>
    )),
  };
}

export function askAboutDoubt(
  { kind, pieces }: Doubt,
  editing: Editing,
  chooseWind: (wind: string) => void = () => {},
): Question {
  const [first] = pieces;
  if (kind === "round_wind") return aboutRoundWind(chooseWind);
  if (kind === "warnings" || !first) return aboutWarnings(editing);
  if (kind === "secret") return aboutSecret(editing, pieces, first);
  if (kind === "whose") return aboutOwner(editing, pieces, first);
  if (kind === "name") return aboutName(editing, first);
  if (kind === "flower_numbers") return aboutFlowerNumbers(editing, pieces);
  return aboutExposure(editing, pieces);
}
