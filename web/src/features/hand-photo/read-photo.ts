// Sends a photo to be read, and lets a confirmed hand teach the family's tile set.

import { ApiError, asApiError, call } from "../../api";
import type { Description, PhotoResponse } from "../../api/types.gen";
import { decode } from "../../lib/decode-photo";
import { collectSoon } from "../../lib/garbage-collection";
import { t } from "../../lib/i18n";
import { recall } from "../../lib/local-storage";
import { platform } from "../../lib/platform";
import { tileSet } from "../../state/tile-set";
import { isFace } from "../../tiles";
import { toast, toastError } from "../../ui";
import { counted, type HandState, heldAsSeen } from "../hand-model/hand-state";

const UPLOAD_SIDE = 2400; // more only slows the Wi-Fi: the reader needs no more
const PICTURE_SIDE = 1000; // small enough to keep in a draft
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

async function decoded(photo: Blob): Promise<HTMLImageElement | null> {
  const image = new Image();
  image.src = URL.createObjectURL(photo);
  try {
    await image.decode();
    return image;
  } catch {
    return null; // not a picture that this browser knows; the reader will say what it is
  } finally {
    URL.revokeObjectURL(image.src);
  }
}

function scaled(image: HTMLImageElement | ImageBitmap, side: number): HTMLCanvasElement {
  const scale = Math.min(1, side / Math.max(image.width, image.height));
  const canvas = document.createElement("canvas");
  canvas.width = Math.round(image.width * scale) || 1;
  canvas.height = Math.round(image.height * scale) || 1;
  const pen = canvas.getContext("2d");
  if (pen) {
    pen.imageSmoothingQuality = "high";
    pen.fillStyle = "gray"; // behind a transparent picture
    pen.fillRect(0, 0, canvas.width, canvas.height);
    pen.drawImage(image, 0, 0, canvas.width, canvas.height);
  }
  return canvas;
}

export interface Prepared {
  photo: Blob;
  picture: string | null;
}

/** An <img> would keep every photo decoded, at 64 MB each, beside an engine that needs the room. */
async function smallPicture(photo: Blob): Promise<string | null> {
  const bitmap = (await decode(photo, PICTURE_SIDE))?.bitmap;
  if (!bitmap) return null;
  const canvas = scaled(bitmap, PICTURE_SIDE);
  const picture = canvas.toDataURL("image/jpeg", 0.75);
  bitmap.close();
  canvas.width = 0; // frees it now
  collectSoon();
  return picture;
}

export async function prepared(original: Blob): Promise<Prepared> {
  if (platform.kind === "phone") return { photo: original, picture: await smallPicture(original) };
  const image = await decoded(original);
  if (!image) return { photo: original, picture: null };
  const picture = scaled(image, PICTURE_SIDE).toDataURL("image/jpeg", 0.75);
  const isSmall = Math.max(image.width, image.height) <= UPLOAD_SIDE;
  if (isSmall && original.type === "image/jpeg") return { photo: original, picture };
  const shrunk = await new Promise<Blob | null>((done) =>
    scaled(image, UPLOAD_SIDE).toBlob(done, "image/jpeg", 0.92),
  );
  return { photo: shrunk ?? original, picture };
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
