// Which taught tile set this phone reads photos with.
import { saved } from "../lib/local-storage";
import { table } from "./table";

const ownTileSet = saved("tile-set", "");

/** The taught tile set to read photos with: this phone's choice, or else the table's. */
export const tileSet = {
  get value(): string {
    return ownTileSet.value || table.value?.tile_set || "";
  },
  set value(name: string) {
    ownTileSet.value = name;
  },
};
