// Previews one frame after another, and takes the photo once the tiles have been steady a moment.
import { asApiError, call } from "../../../api";
import type { PreviewResponse } from "../../../api/types.gen";
import { t } from "../../../lib/i18n";
import { keepOtherFrame } from "../../../lib/other-frames";
import type { PhotoPurpose } from "../../../lib/platform";
import { hasPicture, Still } from "./frames";

const PREVIEW_SIDE = 384; // the detector's rough look
const PAUSE_MS = 80;
const PAUSE_AFTER_ERROR_MS = 2000;
const STEADY_MS = 600; // time for the camera to focus, and for a hand to stop
const ADVICE_MS = 2500; // time to read advice and begin to follow it; then the photo is taken anyway
/** With fewer in view, the camera is passing over some other tiles on its way. */
const LEAST_TILES: Record<PhotoPurpose, number> = { hand: 10, lesson: 6, garden: 1, tiles: 1 };

/** What the viewfinder draws over the picture. */
export interface Preview {
  boxes: PreviewResponse["boxes"];
  says: string;
  isSteady: boolean;
}

const pause = (ms: number) => new Promise((resolve) => setTimeout(resolve, ms));

function wordsFor({ hint, says, advice }: PreviewResponse, isTooFew: boolean): string {
  // From low down, tiles look small and some are lost, so the advice is what helps then.
  if (advice && hint !== "further") return advice;
  if (hint !== "ready" && hint !== "hold_still") return says;
  return isTooFew ? t("Fit every tile in") : t("Hold still");
}

/** Decides from each preview in turn whether its frame is the one to read. */
export class Shutter {
  private steadySince: number | null = null;

  constructor(private readonly purpose: PhotoPurpose) {}

  reset(): void {
    this.steadySince = null;
  }

  judge(response: PreviewResponse, takenAt: number): Preview & { isTheOne: boolean } {
    const { boxes, hint, advice } = response;
    const isTooFew = boxes.length < LEAST_TILES[this.purpose];
    const isSteady = hint === "ready" && !isTooFew;
    this.steadySince = isSteady ? (this.steadySince ?? takenAt) : null;
    const steadyFor = takenAt - (this.steadySince ?? takenAt);
    return {
      boxes,
      says: wordsFor(response, isTooFew),
      isSteady: isSteady && !advice,
      isTheOne: steadyFor >= (advice ? ADVICE_MS : STEADY_MS),
    };
  }
}

/** Makes the frame into a photo, and keeps a later frame to resolve any doubt about it. */
export async function capture(
  video: HTMLVideoElement,
  frame = new Still().take(video),
): Promise<Blob> {
  const photo = await frame.asPhoto();
  keepOtherFrame(photo, frame.take(video));
  return photo;
}

/** Returns the steady photo, or null once `stop` is aborted. */
export async function autoCapture(
  video: HTMLVideoElement,
  purpose: PhotoPurpose,
  show: (preview: Preview) => void,
  stop: AbortSignal,
): Promise<Blob | null> {
  const frame = new Still();
  const shutter = new Shutter(purpose);
  const close_up = purpose === "tiles" || purpose === "garden";
  let before: PreviewResponse["boxes"] = [];

  async function previewNextFrame(): Promise<boolean> {
    const takenAt = performance.now();
    const small = await frame.take(video).shrunk(PREVIEW_SIDE);
    const response = await call("photos.glimpse", { before, close_up }, small);
    before = response.boxes;
    const preview = shutter.judge(response, takenAt);
    if (!stop.aborted) show(preview);
    return preview.isTheOne;
  }

  while (!stop.aborted) {
    try {
      if (document.hidden || !hasPicture(video)) shutter.reset();
      else if ((await previewNextFrame()) && !stop.aborted) return await capture(video, frame);
    } catch (error) {
      shutter.reset();
      if (!stop.aborted) show({ boxes: [], says: asApiError(error).message, isSteady: false });
      await pause(PAUSE_AFTER_ERROR_MS);
    }
    await pause(PAUSE_MS);
  }
  frame.free();
  return null;
}
