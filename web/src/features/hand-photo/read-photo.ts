// Sends a photo to be read, and lets a confirmed hand teach the family's tile set.

import { ApiError, asApiError, call } from "../../api";
import type { Description, PhotoResponse } from "../../api/types.gen";
import { t } from "../../lib/i18n";
import { recall } from "../../lib/local-storage";
import { tileSet } from "../../state/tile-set";
import { isFace } from "../../tiles";
import { toast, toastError } from "../../ui";
import { counted, type HandState, heldAsSeen } from "../hand-model/hand-state";
import type { Prepared } from "./prepare-photo";

export { type Prepared, prepared } from "./prepare-photo";

const PHOTOS_KEPT = 3; // a tie's hands

/** The photos as they were sent, by their picture. After a reload a hand teaches nothing. */
const sent = new Map<string, { photo: Blob; set: string; predatesLesson?: boolean }>();

export function lessonWasGiven(): void {
  for (const each of sent.values()) each.predatesLesson = true;
}

/** A hand is broken up to lay a lesson out, so its photo is worth reading again afterwards. */
export function photoBeforeLesson(held: HandState): Blob | undefined {
  const from = sent.get(held.photo?.picture ?? "");
  return from?.predatesLesson ? from.photo : undefined;
}

/** This phone's or this table's choice. With none made, the set that was taught last. */
export function setInUse(known: string[]): string {
  const choseNone = recall("tile-set") === "";
  if (choseNone) return "";
  return known.includes(tileSet.value) ? tileSet.value : (known[0] ?? "");
}

export type Purpose = "hand" | "garden" | "tiles";

export async function readPhoto(
  { photo, picture }: Prepared,
  rules: Description,
  purpose: Purpose,
  isSample = false,
): Promise<HandState> {
  const known = isSample ? [] : (await call("tile_sets.listed", {})).sets;
  const set = setInUse(known.map(({ name }) => name));
  const game = rules.honours_play ? "hong-kong" : "filipino";
  const seen = await call("photos.read", { game, purpose, tile_set: set || null }, photo);
  if (isEmpty(seen, purpose)) {
    const why = seen.warnings.map(({ text }) => text).join(" ");
    throw new ApiError(why || t("No tiles were found."));
  }
  if (picture) {
    sent.set(picture, { photo, set });
    for (const old of [...sent.keys()].slice(0, -PHOTOS_KEPT)) sent.delete(old);
  }
  return heldAsSeen(seen, picture);
}

function isEmpty({ tiles }: PhotoResponse, purpose: Purpose): boolean {
  if (purpose !== "hand") return tiles.length === 0;
  return tiles.every((each) => each.role === "ignored" && !each.unsure_whose);
}

/** Call it once a person has confirmed these hands. It never holds up the money. */
export async function learnFrom(hands: HandState[]): Promise<void> {
  const lessons: { name: string; undo: string; says: string }[] = [];
  try {
    for (const held of hands) {
      const from = sent.get(held.photo?.picture ?? "");
      const tiles = counted(held).flatMap(({ named, box, tile }) =>
        named && box && isFace(tile) ? [{ box, tile }] : [],
      );
      if (!from?.set || tiles.length === 0) continue;
      const { says, undo } = await call("tile_sets.learn", { name: from.set, tiles }, from.photo);
      if (says && undo) lessons.push({ name: from.set, undo, says });
    }
  } catch (error) {
    if (!asApiError(error).passing) toastError(error);
  }
  if (lessons.length === 0) return;

  async function unlearn(): Promise<void> {
    for (const { name, undo } of lessons) await call("tile_sets.unlearn", { name, undo });
    toast(t("Your tile set is as it was."));
  }
  toast(lessons.map(({ says }) => says).join(" "), { label: t("Unlearn"), run: unlearn });
}
