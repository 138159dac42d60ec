// The platform for a phone by itself.
import { computed } from "@preact/signals";
import sampleAddress from "../../../../datasets/samples/sample.jpg?url";
import type { Platform } from "../../lib/platform";
import { RestoreDeleted } from "../../screens/restore-deleted/restore-deleted";
import { About } from "./about";
import { Banner } from "./banner";
import { downloading, hasEngine } from "./engine/download";
import { isStarting } from "./engine/transport";
import { HomeExtras, HomeMenu, ShowTableButton } from "./extras";
import { Nights } from "./nights";
import { version } from "./release";
import { shareFile } from "./share";
import { takeSharedFile } from "./shared-file";
import { start, takeover, transport } from "./start-up";
import { CameraAppSwitch, takePhoto } from "./viewfinder/viewfinder";
import "./phone.css";

export const platform: Platform = {
  kind: "phone",
  version,
  isStarting,
  hasEngine,
  readerDownload: computed(() => {
    if (!downloading.value) return null;
    const { bytes, of, stopped } = downloading.value;
    return { fraction: bytes / of, isStalled: stopped !== undefined };
  }),
  start,
  transport,
  sampleAddress,
  takePhoto,
  saveFile: shareFile,
  takeSharedFile,
  takeover,
  routes: { nights: Nights, "bring-back": RestoreDeleted, about: About },
  tableRoutes: {},
  Banner,
  HomeExtras,
  HomeMenu,
  TableMenu: CameraAppSwitch,
  TableActions: ShowTableButton,
};
