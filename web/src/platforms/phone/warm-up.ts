// Loads the photo reader while the player is at a table, so that the first photo is not slower.
import { effect } from "@preact/signals";
import sampleAddress from "../../../../datasets/samples/sample.jpg?url";
import { saved } from "../../lib/local-storage";
import { table } from "../../state/table";
import { hasEngine } from "./engine/download";
import { READER_STEPS } from "./engine/messages";
import {
  callEngine,
  hasReadAPhoto,
  isReaderInUse,
  isStarting,
  runInTurn,
} from "./engine/transport";
import { version } from "./release";

const FEWEST_GIGABYTES = 2;
const DELAY_MS = 1000; // entries that were queued while the engine started go first

/** The phone's memory, rounded to a power of two. Only Chrome tells. */
export const deviceGigabytes = (navigator as { deviceMemory?: number }).deviceMemory;

/**
 * The version of the app, while a warm-up runs in view. If it is still set at the next start, the
 * phone killed the page in the middle of one, which is how an iPhone says that it has no memory.
 */
const unfinished = saved<string | null>("warming-up", null);

async function warmUp(): Promise<void> {
  const markIfInView = () => {
    unfinished.value = document.hidden ? null : (version ?? null);
  };
  const unmark = () => {
    unfinished.value = null;
  };
  markIfInView();
  document.addEventListener("visibilitychange", markIfInView);
  addEventListener("pagehide", unmark);
  try {
    for (const name of READER_STEPS) await runInTurn({ kind: "load", name });
    if (isReaderInUse.value) return; // the sample must not hold up a real photo
    // Code runs slowly the first time, until the browser has compiled it.
    const attachment = await (await fetch(sampleAddress)).blob();
    await callEngine({ name: "photos.read", request: {}, attachment, language: "en", seconds: 0 });
  } catch {
    // The player's first photo meets the same failure, and reports it.
  } finally {
    document.removeEventListener("visibilitychange", markIfInView);
    removeEventListener("pagehide", unmark);
    unmark();
  }
}

export function warmUpAtATable(): void {
  effect(() => {
    if (hasReadAPhoto.value) unfinished.value = null; // so the memory is there after all
  });
  const hasLittleMemory = deviceGigabytes !== undefined && deviceGigabytes < FEWEST_GIGABYTES;
  if (hasLittleMemory || unfinished.value === version) return;
  let hasBegun = false;
  effect(() => {
    const isPlaying = table.value !== null && !table.value.ended;
    if (hasBegun || !isPlaying || !hasEngine.value || isStarting.value) return;
    hasBegun = true;
    setTimeout(warmUp, DELAY_MS);
  });
}
