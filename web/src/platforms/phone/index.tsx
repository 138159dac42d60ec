// The platform for a phone by itself.
import { computed, effect, untracked } from "@preact/signals";
import sampleAddress from "../../../../datasets/samples/sample.jpg?url";
import type { Platform } from "../../lib/platform";
import { RestoreDeleted } from "../../screens/restore-deleted/restore-deleted";
import { describeOwnRules, ownRulesError } from "../../state/rules";
import { About } from "./about";
import { Banner } from "./banner";
import { downloading, hasEngine } from "./engine/download";
import { isStarting, startEngine, transport } from "./engine/transport";
import { HomeExtras, HomeMenu, ShareNight } from "./extras";
import { offerToInstall } from "./install";
import { Nights } from "./nights";
import { shareFile } from "./share";
import { keepForOffline } from "./updates";
import { takePhoto } from "./viewfinder/viewfinder";
import { stayAwakeAtTables } from "./wake-lock";
import "./phone.css";

/** A screen that a stopped download left waiting opens by itself when the download goes on. */
function carryOnWithTheDownload(): void {
  const isStopped = computed(() => downloading.value?.stopped !== undefined);
  effect(() => {
    if (!isStopped.value && ownRulesError.peek()) untracked(describeOwnRules);
  });
}

function start(): void {
  startEngine();
  carryOnWithTheDownload();
  keepForOffline();
  offerToInstall();
  stayAwakeAtTables();
  // The service's tests and the benchmark call the engine through this.
  Object.assign(window, { companion: { transport } });
}

export const platform: Platform = {
  kind: "phone",
  version: document.querySelector<HTMLMetaElement>("meta[name=version]")?.content,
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
  routes: { nights: Nights, "bring-back": RestoreDeleted, about: About },
  tableRoutes: {},
  Banner,
  HomeExtras,
  HomeMenu,
  TableActions: ShareNight,
};
