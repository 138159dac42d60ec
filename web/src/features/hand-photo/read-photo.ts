// Sends a photo to be read, and lets a confirmed hand teach the family's tile set.

import { ApiError, asApiError, call } from "../../api";
import type { Description, PhotoResponse } from "../../api/types.gen";
import { t } from "../../lib/i18n";
import { recall } from "../../lib/local-storage";
import { type OtherFrame, takeOtherFrame } from "../../lib/other-frames";
import { tileSet } from "../../state/tile-set";
import { isFace } from "../../tiles";
import { toast, toastError } from "../../ui";
import { counted, type HandState, handFromPhoto } from "../hand-model/hand-state";
import { type Prepared, prepared } from "./prepare-photo";

export { type Prepared, prepared };

const PHOTOS_KEPT = 3; // a tie's hands

/** The photos as they were sent, by their picture. After a reload a hand teaches nothing. */
const sent = new Map<string, { photo: Blob; set: string; predatesLesson?: boolean }>();

/** Notes that the photos read so far were read without the lesson that has just been given. */
export function lessonWasGiven(): void {
  for (const each of sent.values()) each.predatesLesson = true;
}

/** The hand's photo, if a lesson was given since: its tiles were used for that, so it is reread. */
export function photoBeforeLesson(hand: HandState): Blob | undefined {
  const from = sent.get(hand.photo?.picture ?? "");
  return from?.predatesLesson ? from.photo : undefined;
}

/** The tile set to read with: this phone's or the table's choice, or else the one taught last. */
export function setInUse(known: string[]): string {
  const choseNone = recall("tile-set") === "";
  if (choseNone) return "";
  return known.includes(tileSet.value) ? tileSet.value : (known[0] ?? "");
}

export type Purpose = "hand" | "garden" | "tiles";

interface Look extends Prepared {
  response: PhotoResponse;
}

/** Reads the viewfinder's other frame too, if the first left a doubt that it may resolve. */
async function withSecondLook(first: Look, frame: OtherFrame): Promise<Look> {
  const { look } = first.response;
  if (!look) return first;
  try {
    const second = await prepared(await frame.asPhoto());
    const { reading, is_this_frame } = await call("photos.look_again", { look }, second.photo);
    return { ...(is_this_frame ? second : first), response: reading };
  } catch {
    return first; // the player is asked instead
  }
}

/** Reads a photo's tiles as the table's game lays them out. Throws an ApiError if it has none. */
export async function readPhoto(
  { photo, picture }: Prepared,
  rules: Description,
  purpose: Purpose,
  isSample = false,
): Promise<HandState> {
  const otherFrame = takeOtherFrame(photo);
  try {
    const known = isSample ? [] : (await call("tile_sets.listed", {})).sets;
    const set = setInUse(known.map(({ name }) => name));
    const request = { game: rules.game, purpose, tile_set: set || null };
    const response = await call(
      "photos.read",
      { ...request, has_other_frames: !!otherFrame },
      photo,
    );
    if (isEmpty(response, purpose)) {
      const why = response.warnings.map(({ text }) => text).join(" ");
      throw new ApiError(why || t("No tiles were found."));
    }
    const first = { photo, picture, response };
    const look = otherFrame ? await withSecondLook(first, otherFrame) : first;
    if (look.picture) {
      sent.set(look.picture, { photo: look.photo, set });
      for (const old of [...sent.keys()].slice(0, -PHOTOS_KEPT)) sent.delete(old);
    }
    return handFromPhoto(look.response, look.picture);
  } finally {
    otherFrame?.free();
  }
}

function isEmpty({ tiles }: PhotoResponse, purpose: Purpose): boolean {
  if (purpose !== "hand") return tiles.length === 0;
  return tiles.every((each) => each.role === "ignored" && !each.unsure_whose);
}

/** Teaches the tile set what was corrected in these confirmed hands. It never holds up the money. */
export async function learnFrom(hands: HandState[]): Promise<void> {
  const lessons: { name: string; undo: string; says: string }[] = [];
  try {
    for (const hand of hands) {
      const from = sent.get(hand.photo?.picture ?? "");
      const tiles = counted(hand).flatMap(({ named, box, tile }) =>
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
