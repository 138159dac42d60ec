// A photo's warnings: their words in the page's language, and their places on the photo.
import type { PhotoWarning } from "../../api/types.gen";
import { language } from "../../lib/i18n";
import type { Box, HandState } from "../hand-model/hand-state";

export function warningText(warning: PhotoWarning): string {
  return warning.texts?.[language.value] ?? warning.text;
}

/** The places to mark on the photo, until the player has answered the warnings. */
export function warnedPlaces(hand: HandState): Box[] {
  if (hand.answered.includes("warnings")) return [];
  return hand.warnings.flatMap((warning) => warning.places ?? []);
}
