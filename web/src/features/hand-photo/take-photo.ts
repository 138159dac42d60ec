// Opens the camera, and passes a photo or a live camera's hands to the screen that opens next.
import type { AnswerOf } from "../../api";
import type { PhotoPurpose } from "../../lib/platform";
import { platform } from "../../lib/platform";
import { go, type Params } from "../../lib/router";
import { pickFile } from "../../ui";

/** Takes a photo. Call it straight from a tap: browsers open a camera for nothing else. */
export function takePhoto(purpose: PhotoPurpose = "hand"): Promise<Blob | null> {
  return platform.takePhoto
    ? platform.takePhoto(purpose)
    : pickFile({ accept: "image/*", camera: true });
}

let handedPhoto: Blob | null = null;
let handedProposals: Proposal[] = [];

/** Keeps a photo for the screen that opens next. */
export function handOverPhoto(photo: Blob): void {
  handedPhoto = photo;
}

/** Returns the photo that was handed over, once. */
export function takeHandedPhoto(): Blob | null {
  const photo = handedPhoto;
  handedPhoto = null;
  return photo;
}

/** A hand that an overhead camera saw laid down. */
export interface Proposal {
  seat: number;
  reading: AnswerOf<"photos.read">;
}

export function handOverProposals(proposals: Proposal[]): void {
  handedProposals = proposals;
}

/** Returns the hands that were handed over, once. */
export function takeHandedProposals(): Proposal[] {
  const proposals = handedProposals;
  handedProposals = [];
  return proposals;
}

/** Takes a photo, then opens the screen that reads it. Nothing opens if none is taken. */
export async function photographFor(screen: "hand" | "garden", params: Params = {}): Promise<void> {
  const photo = await takePhoto(screen);
  if (!photo) return;
  handOverPhoto(photo);
  go(screen, { ...params, photo: "1" });
}
