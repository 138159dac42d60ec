// Three views of a hand's photo: the strip over the hand, the whole photo, and one tile close up.
import "./photo-marks.css";
import { t } from "../../lib/i18n";
import { type Box, counted, type HandState, type HandTile } from "../hand-model/hand-state";
import { PhotoFrame } from "./photo-frame";
import { warnedPlaces } from "./warnings";

const boxesOf = (pieces: HandTile[]) => pieces.flatMap(({ box }) => (box ? [box] : []));

/** Returns a box around these boxes, with a margin of `spare` times the narrowest one's width. */
export function around(boxes: Box[], spare: number): Box {
  const margin = spare * Math.min(...boxes.map(([left, , right]) => right - left));
  const left = Math.min(...boxes.map((box) => box[0])) - margin;
  const top = Math.min(...boxes.map((box) => box[1])) - margin;
  const right = Math.max(...boxes.map((box) => box[2])) + margin;
  const bottom = Math.max(...boxes.map((box) => box[3])) + margin;
  return [left, top, right, bottom];
}

export function Outline({ box, kind, onClick }: { box: Box; kind: string; onClick?: () => void }) {
  const [x, y, right, bottom] = box;
  const [width, height] = [right - x, bottom - y];
  const shape = { x, y, width, height, rx: Math.min(width, height) / 8 };
  // biome-ignore lint/a11y/noStaticElementInteractions: each tile is also a button, where it is drawn
  return <rect {...shape} class={kind} onClick={onClick} />;
}

function WarnedPlaces({ hand }: { hand: HandState }) {
  return (
    <>
      {warnedPlaces(hand).map((box, place) => (
        <Outline key={place} box={box} kind="warned" />
      ))}
    </>
  );
}

/** The words that name the taught tile set that read a hand, if one did. */
export function readWith({ tileSet }: HandState): string | undefined {
  return tileSet ? t("Read with {name}", { name: tileSet }) : undefined;
}

interface StripProps {
  hand: HandState;
  asked?: HandTile[];
  onOpen?(): void;
}

/** The part of the photo that holds the hand, with the tiles in question and the warnings marked. */
export function PhotoStrip({ hand, asked = [], onOpen }: StripProps) {
  const boxes = [...boxesOf([...counted(hand), ...asked]), ...warnedPlaces(hand)];
  if (!hand.photo) return null;
  // With every tile left out, the strip is still the way to bring them back.
  const view: Box = boxes.length > 0 ? around(boxes, 0.35) : [0, 0, ...hand.photo.size];
  const tileSet = readWith(hand);
  return (
    <button type="button" class="photo-strip" disabled={!onOpen} onClick={onOpen}>
      {tileSet && (
        <span class="read-with" data-may-clip>
          {tileSet}
        </span>
      )}
      <PhotoFrame {...hand.photo} view={view} kind="filling" label={t("Your photo")}>
        <WarnedPlaces hand={hand} />
        {asked.map(({ id, box }) => box && <Outline key={id} box={box} kind="asked" />)}
      </PhotoFrame>
    </button>
  );
}

export function WholePhoto({ hand, onPick }: { hand: HandState; onPick?(piece: HandTile): void }) {
  if (!hand.photo) return null;
  const label = t("Your photo, with each tile outlined");
  return (
    <PhotoFrame {...hand.photo} view={[0, 0, ...hand.photo.size]} kind="whole-photo" label={label}>
      {hand.pieces.map(
        (piece) =>
          piece.box && (
            <Outline
              key={piece.id}
              box={piece.box}
              kind={piece.role}
              onClick={() => onPick?.(piece)}
            />
          ),
      )}
      <WarnedPlaces hand={hand} />
    </PhotoFrame>
  );
}

export function CloseUp({ hand, piece }: { hand: HandState; piece: HandTile }) {
  if (!hand.photo || !piece.box) return null;
  const label = t("The tile in the photo");
  return (
    <PhotoFrame {...hand.photo} view={around([piece.box], 0.04)} kind="close-up" label={label} />
  );
}
