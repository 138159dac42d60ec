// The service worker. It serves one version of the app, whole, with or without a network.
//
// A new version waits until it has every file of its own. It takes over when no page of the old
// one is left, or when the only page asks it to.
import { addRoute, type PrecacheEntry, precache } from "workbox-precaching";
import { registerRoute } from "workbox-routing";
import { type Engine, Pieces } from "../engine/pieces";
import { keepSharedFile } from "../shared-file";

declare const self: ServiceWorkerGlobalScope;
/** scripts/build_app.py writes this above the script. */
declare const RELEASE: { page: string; files: PrecacheEntry[]; engine: Engine };

const folder = self.registration.scope;
const pieces = new Pieces(RELEASE.engine, folder);

function isThePage(url: URL): boolean {
  return [folder, `${folder}index.html`].includes(url.origin + url.pathname);
}

registerRoute(
  ({ url, request }) => request.mode === "navigate" && isThePage(url),
  async () => new Response(RELEASE.page, { headers: { "Content-Type": "text/html" } }),
);
// Android posts here when a night, a backup or a link is shared with the installed app.
registerRoute(
  ({ url }) => url.href === `${folder}receive`,
  async ({ request }) => {
    await keepSharedFile(await request.formData());
    return Response.redirect(`${folder}#/open?shared=1`, 303);
  },
  "POST",
);
precache(RELEASE.files);
addRoute();

self.addEventListener("install", (event) => {
  // On a first visit the page fetches the engine itself, and shows how far it is.
  if (!self.registration.active) return;
  event.waitUntil(pieces.missing("rules", "photos").then((missing) => pieces.download(missing)));
});

async function activate(): Promise<void> {
  // A still newer version may be fetching its pieces. It clears up in its own turn.
  const { installing, waiting } = self.registration;
  if (!installing && !waiting) await pieces.dropOtherVersions();
  await self.clients.claim();
}

self.addEventListener("activate", (event) => event.waitUntil(activate()));

/** Activates this version and replies true, unless another tab, perhaps in mid-hand, is open. */
async function takeOver(reply: MessagePort | undefined): Promise<void> {
  const windows = await self.clients.matchAll({ type: "window", includeUncontrolled: true });
  const isAlone = windows.filter((page) => isThePage(new URL(page.url))).length <= 1;
  reply?.postMessage(isAlone);
  if (isAlone) await self.skipWaiting();
}

self.addEventListener("message", (event) => {
  if (event.data === "take over") event.waitUntil(takeOver(event.ports[0]));
});
