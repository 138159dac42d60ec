// Three views of a hand's photo: the strip over the hand, the whole photo, and one tile close up.
import "./photo-marks.css";
import { t } from "../../lib/i18n";
import { type Box, counted, type HandState, type HandTile } from "../hand-model/hand-state";
import { PhotoFrame } from "./photo-frame";
import { warnedPlaces } from "./warnings";

const boxesOf = (pieces: HandTile[]) => pieces.flatMap(({ box }) => (box ? [box] : []));

/** A box around these, with a margin of `spare` times the narrowest one's width. */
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

function WarnedPlaces({ held }: { held: HandState }) {
  return (
    <>
      {warnedPlaces(held).map((box, place) => (
        <Outline key={place} box={box} kind="warned" />
      ))}
    </>
  );
}

/** The words that name the taught tile set that read a hand, if one did. */
export function readWith({ photo }: HandState): string | undefined {
  return photo?.tileSet ? t("Read with {name}", { name: photo.tileSet }) : undefined;
}

interface StripProps {
  held: HandState;
  asked?: HandTile[];
  onOpen?(): void;
}

/** The part of the photo that holds the hand, with the tiles in question and the warnings marked. */
export function PhotoStrip({ held, asked = [], onOpen }: StripProps) {
  const boxes = [...boxesOf([...counted(held), ...asked]), ...warnedPlaces(held)];
  if (!held.photo) return null;
  // With every tile left out, the strip is still the way to bring them back.
  const view: Box = boxes.length > 0 ? around(boxes, 0.35) : [0, 0, ...held.photo.size];
  const tileSet = readWith(held);
  return (
    <button type="button" class="photo-strip" disabled={!onOpen} onClick={onOpen}>
      <PhotoFrame {...held.photo} view={view} kind="filling" label={t("Your photo")}>
        <WarnedPlaces held={held} />
        {asked.map(({ id, box }) => box && <Outline key={id} box={box} kind="asked" />)}
      </PhotoFrame>
      {tileSet && (
        <span class="read-with" data-may-clip>
          {tileSet}
        </span>
      )}
    </button>
  );
}

export function WholePhoto({ held, onPick }: { held: HandState; onPick?(piece: HandTile): void }) {
  if (!held.photo) return null;
  const label = t("Your photo, with each tile outlined");
  return (
    <PhotoFrame {...held.photo} view={[0, 0, ...held.photo.size]} kind="whole-photo" label={label}>
      {held.pieces.map(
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
      <WarnedPlaces held={held} />
    </PhotoFrame>
  );
}

export function CloseUp({ held, piece }: { held: HandState; piece: HandTile }) {
  if (!held.photo || !piece.box) return null;
  const label = t("The tile in the photo");
  return (
    <PhotoFrame {...held.photo} view={around([piece.box], 0.04)} kind="close-up" label={label} />
  );
}
