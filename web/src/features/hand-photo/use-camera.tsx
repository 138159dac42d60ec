// From a tap to a photo's result, with progress until it ends and a way on if it fails.

import { useEffect, useRef, useState } from "preact/hooks";
import { ApiError, asApiError } from "../../api";
import { t } from "../../lib/i18n";
import type { PhotoPurpose } from "../../lib/platform";
import { platform } from "../../lib/platform";
import { ask, Progress, pickFile, Screen } from "../../ui";
import { PhotoFrame } from "./photo-frame";
import { type Prepared, prepared } from "./read-photo";
import { takePhoto } from "./take-photo";

type PhotoSource = Blob | (() => Promise<Blob>);
export type PhotoWork = (photo: Prepared) => Promise<unknown>;

export interface Camera {
  /** Set while a photo is being worked on. Draw `<Reading>` then, in place of any old result. */
  reading: { picture: string | null } | null;
  take(work: PhotoWork, purpose?: PhotoPurpose): Promise<void>;
  choose(work: PhotoWork): Promise<void>;
  use(photo: PhotoSource, work: PhotoWork): Promise<void>;
}

export async function samplePhoto(): Promise<Blob> {
  const response = await fetch(platform.sampleAddress).catch(() => null);
  if (!response?.ok) throw new ApiError(t("The sample could not be fetched."), 0);
  return response.blob();
}

/** `expected` says that a photo is about to be used, so the first drawing already shows progress. */
export function useCamera(purpose: PhotoPurpose, expected = false): Camera {
  const [reading, setReading] = useState<Camera["reading"]>(expected ? { picture: null } : null);
  const isShown = useRef(true);
  useEffect(
    () => () => {
      isShown.current = false;
    },
    [],
  );

  async function use(source: PhotoSource, work: PhotoWork, of = purpose): Promise<void> {
    setReading({ picture: null });
    let refusal: ApiError | null = null;
    try {
      const photo = await prepared(source instanceof Blob ? source : await source());
      setReading({ picture: photo.picture });
      await work(photo);
    } catch (error) {
      refusal = asApiError(error);
    }
    setReading(null);
    if (!refusal || !isShown.current) return;
    const again = await ask({
      title: t("That photo was not read"),
      text: <p role="alert">{refusal.message}</p>,
      choices: [
        { value: true, label: refusal.passing ? t("Try again") : t("Take another"), main: true },
      ],
    });
    if (again) await (refusal.passing ? use(source, work, of) : take(work, of));
  }

  async function take(work: PhotoWork, of = purpose): Promise<void> {
    const photo = await takePhoto(of);
    if (photo) await use(photo, work, of);
  }

  async function choose(work: PhotoWork): Promise<void> {
    const photo = await pickFile({ accept: "image/*" });
    if (photo) await use(photo, work);
  }

  return { reading, take, choose, use };
}

export function Reading({ title, picture }: { title: string; picture: string | null }) {
  const felt = (
    <div class="being-read">
      {picture && <PhotoFrame picture={picture} kind="filling" label={t("Your photo")} />}
    </div>
  );
  return (
    <Screen title={title} class="reading" felt={felt}>
      <Progress label={t("Reading the tiles…")} />
    </Screen>
  );
}
