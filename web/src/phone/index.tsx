// The host for a phone by itself.
import sampleAddress from "../../../datasets/samples/sample.jpg?url";
import type { Host } from "../app/host";
import { BringBack } from "../group/bring-back";
import { About } from "./about";
import { Banner } from "./banner";
import { startEngine, transport } from "./engine/transport";
import { HomeExtras, HomeMenu, ShareNight } from "./extras";
import { offerToInstall } from "./install";
import { Nights } from "./nights";
import { shareFile } from "./share";
import { keepForOffline } from "./updates";
import { takePhoto } from "./viewfinder/viewfinder";
import { stayAwakeAtTables } from "./wake-lock";
import "./phone.css";

function start(): void {
  startEngine();
  keepForOffline();
  offerToInstall();
  stayAwakeAtTables();
  // The service's tests and the benchmark call the engine through this.
  Object.assign(window, { companion: { transport } });
}

export const host: Host = {
  kind: "phone",
  start,
  transport,
  filipino: () => import("./fil.po"),
  sampleAddress,
  takePhoto,
  saveFile: shareFile,
  routes: { nights: Nights, "bring-back": BringBack, about: About },
  tableRoutes: {},
  Banner,
  HomeExtras,
  HomeMenu,
  TableActions: ShareNight,
};
