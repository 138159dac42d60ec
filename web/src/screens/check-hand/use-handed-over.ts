// What the screen before handed over: a photo, the sample, a camera's reading, or who won.
import { useLayoutEffect, useState } from "preact/hooks";
import { counted, type HandState, heldAsSeen } from "../../features/hand-model/hand-state";
import type { TableContext } from "../../features/hand-model/table-context";
import type { Drafting } from "../../features/hand-model/use-draft";
import { blankWin, type WinDraft } from "../../features/hand-model/win-draft";
import { type Prepared, readPhoto } from "../../features/hand-photo/read-photo";
import { takeHandedPhoto, takeHandedProposals } from "../../features/hand-photo/take-photo";
import {
  type Camera,
  type PhotoWork,
  samplePhoto,
  useCamera,
} from "../../features/hand-photo/use-camera";
import { t } from "../../lib/i18n";
import { type Params, replace, route } from "../../lib/router";
import { toast } from "../../ui";

/** Gives the camera, and what to do with any later photo. */
export function useHandedOver(
  { draft, set, begin }: Drafting<WinDraft>,
  place: TableContext,
  params: Params,
): { camera: Camera; read: PhotoWork } {
  const [handed] = useState(takeHandedPhoto);
  const camera = useCamera("hand", handed !== null || params.sample !== undefined);

  // A new photo may be of anybody's hand, so nothing that was said of the last one is kept.
  function start(held: HandState, who: Params = params): void {
    if (place.corrects) set({ held: { ...held, bonuses: draft.held.bonuses } });
    else begin({ ...blankWin(place, who), held }, counted(draft.held).length > 0);
  }

  const read = async (photo: Prepared) => start(await readPhoto(photo, place.rules, "hand"));

  async function readSample(photo: Prepared): Promise<void> {
    start(await readPhoto(photo, place.rules, "hand", true));
    if (place.rules.honours_play) toast(t("The sample is a Filipino hand, with 17 tiles."));
    // Or a reload would read it again, over any changes.
    if (route.value.params.sample) replace("hand");
  }

  useLayoutEffect(() => {
    const [proposal] = takeHandedProposals();
    if (proposal) start(heldAsSeen(proposal.reading, null), { winner: String(proposal.seat) });
    else if (handed) camera.use(handed, read);
    else if (params.sample) camera.use(samplePhoto, readSample);
  }, []);

  return { camera, read };
}
