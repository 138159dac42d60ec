// A keypad of tiles, and a sheet that asks for one tile.
import { prompt, Sheet } from "../ui";
import { tilesOfSuit } from "./names";
import { Tile } from "./tile";

interface Props {
  /** Letters of the notation, such as "mps". */
  suits: string;
  chosen?: string | null;
  onPick(tile: string): unknown;
}

/** A suit a row, each key always in the same place. */
export function TileKeys({ suits, chosen, onPick }: Props) {
  return (
    <div class="tile-keys" data-repeatable>
      {[...suits].map((suit) => (
        <div key={suit}>
          {tilesOfSuit(suit).map((name) => (
            <Tile
              key={name}
              name={name}
              pressed={chosen === undefined ? undefined : name === chosen}
              onPick={() => onPick(name)}
            />
          ))}
        </div>
      ))}
    </div>
  );
}

/** Gives undefined if the sheet was closed. */
export function pickTile(title: string, suits = "mps"): Promise<string | undefined> {
  return prompt<string>((done) => (
    <Sheet title={title} onClose={() => done()}>
      <TileKeys suits={suits} onPick={done} />
    </Sheet>
  ));
}
