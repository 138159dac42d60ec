// The host for a page that a laptop serves.
import type { Host } from "../app/host";
import { readLink } from "./links";
import { transport } from "./transport";

export const host: Host = {
  kind: "laptop",
  start: readLink,
  transport,
  filipino: () => import("./fil.po"),
  sampleAddress: "/sample.jpg",
  routes: {},
  tableRoutes: {},
};
