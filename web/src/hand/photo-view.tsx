import { t } from "../app/language";
import { type Box, counted, type Held, type Photo, type Piece } from "./held";

const boxesOf = (pieces: Piece[]) => pieces.flatMap(({ box }) => (box ? [box] : []));

/** An SVG view box around these, with a margin of `spare` times the smallest side among them. */
function around(boxes: Box[], spare: number): string {
  const margin = spare * Math.min(...boxes.map(([left, , right]) => right - left));
  const left = Math.min(...boxes.map((box) => box[0])) - margin;
  const top = Math.min(...boxes.map((box) => box[1])) - margin;
  const right = Math.max(...boxes.map((box) => box[2])) + margin;
  const bottom = Math.max(...boxes.map((box) => box[3])) + margin;
  return `${left} ${top} ${right - left} ${bottom - top}`;
}

function Picture({ photo }: { photo: Photo }) {
  const [width, height] = photo.size;
  return <image href={photo.picture} width={width} height={height} preserveAspectRatio="none" />;
}

function Outline({ box, kind, onClick }: { box: Box; kind: string; onClick?: () => void }) {
  const [x, y, right, bottom] = box;
  const shape = { x, y, width: right - x, height: bottom - y, rx: (right - x) / 8 };
  // biome-ignore lint/a11y/noStaticElementInteractions: each tile is also a button, where it is drawn
  return <rect {...shape} class={kind} onClick={onClick} />;
}

interface StripProps {
  held: Held;
  asked?: Piece[];
  onOpen?(): void;
}

/** The part of the photo that holds the hand, with the tiles in question ringed. */
export function PhotoStrip({ held, asked = [], onOpen }: StripProps) {
  const boxes = boxesOf([...counted(held), ...asked]);
  if (!held.photo || boxes.length === 0) return null;
  return (
    <button
      type="button"
      class="photo-strip"
      aria-label={t("Your photo")}
      disabled={!onOpen}
      onClick={onOpen}
    >
      <svg viewBox={around(boxes, 0.35)} aria-hidden="true">
        <Picture photo={held.photo} />
        {asked.map(({ id, box }) => box && <Outline key={id} box={box} kind="asked" />)}
      </svg>
    </button>
  );
}

export function WholePhoto({ held, onPick }: { held: Held; onPick?(piece: Piece): void }) {
  if (!held.photo) return null;
  const label = t("Your photo, with each tile outlined");
  return (
    <svg
      class="whole-photo"
      viewBox={`0 0 ${held.photo.size.join(" ")}`}
      role="img"
      aria-label={label}
    >
      <Picture photo={held.photo} />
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
    </svg>
  );
}

export function CloseUp({ held, piece }: { held: Held; piece: Piece }) {
  if (!held.photo || !piece.box) return null;
  return (
    <svg
      class="close-up"
      viewBox={around([piece.box], 0.04)}
      role="img"
      aria-label={t("The tile in the photo")}
    >
      <Picture photo={held.photo} />
    </svg>
  );
}
