// Shows the reader one frame after another, until the tiles have been steady for a moment.
import { asApiError, call } from "../../../api";
import type { PreviewResponse } from "../../../api/types.gen";
import { t } from "../../../lib/i18n";
import type { PhotoPurpose } from "../../../lib/platform";
import { hasPicture, Still } from "./camera";

const GLIMPSE_SIDE = 384; // the detector's rough look
const PAUSE_MS = 80;
const PAUSE_AFTER_TROUBLE_MS = 2000;
const STEADY_MS = 600; // time for the camera to focus, and for a hand to stop
/** With fewer in view, the camera is passing over some other tiles on its way. */
const LEAST_TILES: Record<PhotoPurpose, number> = { hand: 10, lesson: 6, garden: 1, tiles: 1 };

export interface Sighted {
  boxes: PreviewResponse["boxes"];
  says: string;
  isSteady: boolean;
}

const pause = (ms: number) => new Promise((resolve) => setTimeout(resolve, ms));

/** Gives the steady photo, or null once `stop` is aborted. */
export async function watch(
  video: HTMLVideoElement,
  purpose: PhotoPurpose,
  show: (sighted: Sighted) => void,
  stop: AbortSignal,
): Promise<Blob | null> {
  const still = new Still();
  const close_up = purpose === "tiles" || purpose === "garden";
  let before: PreviewResponse["boxes"] = [];
  let steadySince: number | null = null;

  /** Gives true if the frame that it took is the one to read. */
  async function look(): Promise<boolean> {
    const takenAt = performance.now();
    const frame = await still.take(video).shrunk(GLIMPSE_SIDE);
    const { boxes, hint, says } = await call("photos.glimpse", { before, close_up }, frame);
    before = boxes;
    const isTooFew = boxes.length < LEAST_TILES[purpose];
    const isSteady = hint === "ready" && !isTooFew;
    steadySince = isSteady ? (steadySince ?? takenAt) : null;
    const isSettling = hint === "ready" || hint === "hold_still";
    const advice = isTooFew ? t("Fit every tile in") : t("Hold still");
    show({ boxes, says: isSettling ? advice : says, isSteady });
    return steadySince !== null && takenAt - steadySince >= STEADY_MS;
  }

  while (!stop.aborted) {
    try {
      if (document.hidden || !hasPicture(video)) steadySince = null;
      else if (await look()) return stop.aborted ? null : await still.photo();
    } catch (error) {
      steadySince = null;
      show({ boxes: [], says: asApiError(error).message, isSteady: false });
      await pause(PAUSE_AFTER_TROUBLE_MS);
    }
    await pause(PAUSE_MS);
  }
  return null;
}
