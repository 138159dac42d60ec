// Draws a hand in its sets.
import { t } from "../lib/i18n";
import { type Mark, Tile, TileRow, type TileSize } from "./tile";

/** The referee's groups have this shape. The numbers are places in `tiles`. */
export interface DrawnGroup {
  tiles: readonly string[];
  /** What lies on the table, where a joker stands for one of `tiles`. */
  faces?: readonly string[];
  held?: string;
  jokers?: readonly number[];
  winning?: number | null;
  doubtful?: readonly number[];
  /** Words under the group. */
  caption?: string;
}

interface Props {
  groups: readonly DrawnGroup[];
  flowers?: readonly string[];
  /** "row" fits the whole hand on one line. */
  size?: TileSize | "row";
  onPick?(group: number, place: number): unknown;
  onPickFlower?(tile: string): unknown;
}

const LARGEST_SET = 4;

export function heldInWords(held: string | undefined): string | undefined {
  if (held === "exposed") return t("exposed");
  if (held === "secret") return t("face down");
  return undefined;
}

function marksAt(group: DrawnGroup, place: number): Mark[] {
  const marks: Mark[] = [];
  if (group.winning === place) marks.push("winning");
  if (group.jokers?.includes(place)) marks.push("joker");
  if (group.doubtful?.includes(place)) marks.push("doubtful");
  return marks;
}

/** A hand in its groups. A set never breaks across rows, and flowers stand apart. */
export function HandView({ groups, flowers = [], size, onPick, onPickFlower }: Props) {
  return (
    <div class="hand-view" data-size={size}>
      {groups.map((group, index) => (
        <div
          key={index}
          class={`tile-group ${group.held ?? ""} ${group.tiles.length > LARGEST_SET ? "long" : ""}`}
          style={{ "--count": group.tiles.length }}
        >
          <span class="tiles">
            {group.tiles.map((name, place) => (
              <Tile
                key={place}
                name={name}
                face={group.faces?.[place]}
                marks={marksAt(group, place)}
                onPick={onPick && (() => onPick(index, place))}
              />
            ))}
          </span>
          {group.caption ? (
            <span class="caption">{group.caption}</span>
          ) : (
            <span class="unseen">{heldInWords(group.held)}</span>
          )}
        </div>
      ))}
      {flowers.length > 0 && size !== "row" && (
        <div class="garden">
          <TileRow
            tiles={flowers}
            size={flowers.length > LARGEST_SET ? "small" : undefined}
            onPick={onPickFlower}
          />
        </div>
      )}
    </div>
  );
}

/** For tiles that come as plain lists, such as a rule's example. */
export const asGroups = (lists: readonly (readonly string[])[]): DrawnGroup[] =>
  lists.map((tiles) => ({ tiles }));
