// A tile is its notation, such as "3m". A photo can also show a BACK or an American JOKER.
import { t } from "../lib/i18n";
import { rulesIfKnown } from "../state/rules";

export const BACK = "back";
export const JOKER = "joker";
export const WINDS = ["1z", "2z", "3z", "4z"];

const SUIT_SIZES: Record<string, number> = { m: 9, p: 9, s: 9, z: 7, f: 8 };
const SUIT_ORDER = Object.keys(SUIT_SIZES);

export const numberOf = (tile: string) => Number(tile.charAt(0));
export const suitOf = (tile: string) => tile.charAt(1);
export const isFace = (tile: string) => tile !== BACK && tile !== JOKER;

export function tilesOfSuit(suit: string): string[] {
  return Array.from({ length: SUIT_SIZES[suit] ?? 0 }, (_, place) => `${place + 1}${suit}`);
}

export function compareTiles(one: string, other: string): number {
  const bySuit = SUIT_ORDER.indexOf(suitOf(one)) - SUIT_ORDER.indexOf(suitOf(other));
  return bySuit || numberOf(one) - numberOf(other) || 0;
}

function honourName(number: number): string {
  const winds = [t("East"), t("South"), t("West"), t("North")];
  const dragons = [t("White Dragon"), t("Green Dragon"), t("Red Dragon")];
  return [...winds, ...dragons][number - 1] ?? "";
}

/** Returns a tile's name, in the words of the game in force: "Red Dragon", or "Dagger". */
export function tileName(tile: string): string {
  const own = rulesIfKnown.value?.tile_names?.[tile]; // an earlier release cached rules with none
  if (own) return own;
  if (tile === BACK) return t("Face down");
  if (tile === JOKER) return t("Joker");
  const number = numberOf(tile);
  switch (suitOf(tile)) {
    case "m":
      return t("{number} Characters", { number });
    case "p":
      return t("{number} Balls", { number });
    case "s":
      return t("{number} Sticks", { number });
    case "z":
      return honourName(number);
    default:
      if (number <= 4) return t("Flower {number}", { number });
      return t("Season {number}", { number: number - 4 });
  }
}
