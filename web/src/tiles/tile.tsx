// Draws one tile, or a row of them.
import { t } from "../lib/i18n";
import { type Action, useAction } from "../ui";
import { faceAddress } from "./faces";
import { BACK, tileName } from "./names";

/** With no size, a tile is as wide as the CSS variable `--tile-width`. */
export type TileSize = "tiny" | "small" | "normal" | "large";
export type Mark = "winning" | "doubtful" | "joker";

interface Props {
  name: string;
  /** For a joker, its own face. `name` is then the tile that it stands for. */
  face?: string;
  size?: TileSize;
  marks?: Mark[];
  pressed?: boolean;
  onPick?: Action;
}

function spoken(name: string, face: string, marks: Mark[]): string {
  let tile = tileName(name);
  if (marks.includes("joker")) {
    tile = face === name ? t("{tile}, a joker", { tile }) : t("Joker as {tile}", { tile });
  }
  if (marks.includes("winning")) tile = t("{tile}, the winning tile", { tile });
  if (marks.includes("doubtful")) tile = t("{tile}, not sure", { tile });
  return tile;
}

export function Tile({ name, face = name, size, marks = [], pressed, onPick }: Props) {
  const [pick] = useAction(onPick);
  const looks = {
    class: ["tile", name === BACK ? "face-down" : "", ...marks].join(" "),
    "data-size": size,
    "aria-label": spoken(name, face, marks),
  };
  const picture = name !== BACK && (
    <svg viewBox="0 0 60 80" aria-hidden="true">
      <use href={faceAddress(face)} />
    </svg>
  );
  if (!onPick) {
    return (
      <span role="img" {...looks}>
        {picture}
      </span>
    );
  }
  return (
    <button type="button" {...looks} aria-pressed={pressed} onClick={pick}>
      {picture}
    </button>
  );
}

interface RowProps {
  tiles: readonly string[];
  size?: TileSize;
  onPick?(tile: string): unknown;
}

/** Tiles that are no set, so they may wrap. */
export function TileRow({ tiles, size, onPick }: RowProps) {
  return (
    <span class="tile-row" data-size={size}>
      {tiles.map((name, place) => (
        <Tile key={place} name={name} onPick={onPick && (() => onPick(name))} />
      ))}
    </span>
  );
}
