import { t } from "../../lib/i18n";
import { type Box, counted, type HandState, type HandTile } from "../hand-model/hand-state";
import { PhotoFrame } from "./photo-frame";

const boxesOf = (pieces: HandTile[]) => pieces.flatMap(({ box }) => (box ? [box] : []));

/** A box around these, with a margin of `spare` times the smallest side among them. */
function around(boxes: Box[], spare: number): Box {
  const margin = spare * Math.min(...boxes.map(([left, , right]) => right - left));
  const left = Math.min(...boxes.map((box) => box[0])) - margin;
  const top = Math.min(...boxes.map((box) => box[1])) - margin;
  const right = Math.max(...boxes.map((box) => box[2])) + margin;
  const bottom = Math.max(...boxes.map((box) => box[3])) + margin;
  return [left, top, right, bottom];
}

function Outline({ box, kind, onClick }: { box: Box; kind: string; onClick?: () => void }) {
  const [x, y, right, bottom] = box;
  const shape = { x, y, width: right - x, height: bottom - y, rx: (right - x) / 8 };
  // biome-ignore lint/a11y/noStaticElementInteractions: each tile is also a button, where it is drawn
  return <rect {...shape} class={kind} onClick={onClick} />;
}

interface StripProps {
  held: HandState;
  asked?: HandTile[];
  onOpen?(): void;
}

/** The part of the photo that holds the hand, with the tiles in question ringed. */
export function PhotoStrip({ held, asked = [], onOpen }: StripProps) {
  const boxes = boxesOf([...counted(held), ...asked]);
  if (!held.photo || boxes.length === 0) return null;
  return (
    <button type="button" class="photo-strip" disabled={!onOpen} onClick={onOpen}>
      <PhotoFrame {...held.photo} view={around(boxes, 0.35)} kind="filling" label={t("Your photo")}>
        {asked.map(({ id, box }) => box && <Outline key={id} box={box} kind="asked" />)}
      </PhotoFrame>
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
