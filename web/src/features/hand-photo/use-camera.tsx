// A hook that takes a photo and reads it. It shows progress, can be cancelled, and offers what to
// do next if the read fails.
import { signal } from "@preact/signals";
import { useEffect, useRef, useState } from "preact/hooks";
import { ApiError, asApiError } from "../../api";
import { t } from "../../lib/i18n";
import { sheetOpened } from "../../lib/navigation-stack";
import { type PhotoPurpose, platform } from "../../lib/platform";
import { ask, Button, Progress, pickFile, Screen } from "../../ui";
import { PhotoFrame } from "./photo-frame";
import { type Prepared, prepared } from "./prepare-photo";
import { takePhoto } from "./take-photo";

const SLOW_READ_MS = 5000;
const NO_READER = 501; // the status of a phone that cannot run the models

type PhotoSource = Blob | (() => Promise<Blob>);

/** What to do with a photo. Once `cancelled` is aborted it must change nothing. */
export type PhotoWork = (photo: Prepared, cancelled: AbortSignal) => Promise<unknown>;

export interface Camera {
  /** Set while a photo is being worked on. Draw `<Reading>` then, in place of any old result. */
  reading: { picture: string | null } | null;
  take(work: PhotoWork, purpose?: PhotoPurpose): Promise<void>;
  choose(work: PhotoWork): Promise<void>;
  use(photo: PhotoSource, work: PhotoWork): Promise<void>;
  /** The last photo that was read for the camera's own purpose. A reload loses it. */
  lastPhoto: Blob | null;
}

interface Read {
  cancel(): void;
  /** Cancels it and opens the keypad, on a screen that has one. */
  switchToKeypad?(): void;
  hasFailed?: boolean;
}

/** The read in progress, for `<Reading>` to act on. A page has at most one. */
const currentRead = signal<Read | null>(null);

export async function samplePhoto(): Promise<Blob> {
  const response = await fetch(platform.sampleAddress).catch(() => null);
  if (!response?.ok) throw new ApiError(t("The sample could not be fetched."), 0);
  return response.blob();
}

/** Says why a photo was not read, and gives the player's choice of what to do next. */
function askWhatNext(failure: ApiError, hasKeypad: boolean) {
  const choices: { value: "retry" | "retake" | "keypad"; label: string; main?: boolean }[] = [];
  const canRead = failure.status !== NO_READER;
  if (hasKeypad) choices.push({ value: "keypad", label: t("Tap in the tiles"), main: !canRead });
  if (canRead && failure.passing)
    choices.push({ value: "retry", label: t("Try again"), main: true });
  if (!failure.passing) choices.push({ value: "retake", label: t("Take another"), main: true });
  const text = <p role="alert">{failure.message}</p>;
  return ask({ title: t("That photo was not read"), text, choices });
}

/**
 * `expected` says that a photo is about to be used, so that the first drawing already shows
 * progress. `openKeypad` is offered when a read is slow or fails.
 */
export function useCamera(
  purpose: PhotoPurpose,
  expected = false,
  openKeypad?: () => void,
): Camera {
  const [reading, setReading] = useState<Camera["reading"]>(expected ? { picture: null } : null);
  const lastPhoto = useRef<Blob | null>(null);
  const cancelLast = useRef<() => void>(undefined);
  useEffect(() => () => cancelLast.current?.(), []);

  /** Shows progress until `end` is called, which Back also does. */
  function beginRead(hasKeypad: boolean) {
    cancelLast.current?.();
    const controller = new AbortController();
    const forgetBack = sheetOpened({ close: end });
    function end(): void {
      if (controller.signal.aborted) return;
      controller.abort();
      forgetBack();
      currentRead.value = null;
      setReading(null);
    }
    function switchToKeypad(): void {
      end();
      openKeypad?.();
    }
    cancelLast.current = end;
    const read = { cancel: end, switchToKeypad: hasKeypad ? switchToKeypad : undefined };
    currentRead.value = read;
    setReading({ picture: null });
    return { read, ended: controller.signal };
  }

  async function use(source: PhotoSource, work: PhotoWork, of = purpose): Promise<void> {
    const hasKeypad = openKeypad !== undefined && of === purpose;
    const { read, ended } = beginRead(hasKeypad);
    try {
      const original = source instanceof Blob ? source : await source();
      const photo = await prepared(original);
      if (ended.aborted) return;
      setReading({ picture: photo.picture });
      await work(photo, ended);
      if (of === purpose && !ended.aborted) lastPhoto.current = original;
      read.cancel();
    } catch (error) {
      if (ended.aborted) return;
      // It is asked while <Reading> is still drawn, so that none of the screen's sheets covers it.
      currentRead.value = { ...read, hasFailed: true };
      const next = await askWhatNext(asApiError(error), hasKeypad);
      read.cancel();
      if (next === "keypad") openKeypad?.();
      if (next === "retry") await use(source, work, of);
      if (next === "retake") await take(work, of);
    }
  }

  async function take(work: PhotoWork, of = purpose): Promise<void> {
    const photo = await takePhoto(of);
    if (photo) await use(photo, work, of);
  }

  async function choose(work: PhotoWork): Promise<void> {
    const photo = await pickFile({ accept: "image/*" });
    if (photo) await use(photo, work);
  }

  return { reading, take, choose, use, lastPhoto: lastPhoto.current };
}

/** The screen while a photo is read. The keypad is offered as soon as the wait may be long. */
export function Reading({ title, picture }: { title: string; picture: string | null }) {
  const [isSlow, setIsSlow] = useState(false);
  useEffect(() => {
    const timer = setTimeout(() => setIsSlow(true), SLOW_READ_MS);
    return () => clearTimeout(timer);
  }, []);
  const read = currentRead.value;
  const download = platform.readerDownload?.value;
  const felt = (
    <div class="being-read">
      {picture && <PhotoFrame picture={picture} kind="filling" label={t("Your photo")} />}
    </div>
  );
  let label = t("Reading the tiles…");
  if (download?.isStalled) label = t("The photo reader's download has stopped.");
  else if (download) label = t("Getting the photo reader…");
  return (
    <Screen title={title} class="reading" felt={felt} onBack={read?.cancel}>
      {!read?.hasFailed && <Progress label={label} fraction={download?.fraction} />}
      {read?.switchToKeypad && !read.hasFailed && (download || isSlow) && (
        <Button icon="tile" onClick={read.switchToKeypad}>
          {t("Tap in the tiles")}
        </Button>
      )}
    </Screen>
  );
}
