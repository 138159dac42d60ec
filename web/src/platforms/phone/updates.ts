// Registers the service worker that keeps the app for offline use, and offers a new version.
import { effect, signal } from "@preact/signals";
import { t } from "../../lib/i18n";
import { toast } from "../../ui";
import { downloadAgain, hasEngine, pieces } from "./engine/download";

const RETRY_MS = 10_000;
const CHECK_CACHE_EVERY_MS = 5000;

/** Whether the screens open with no network. */
export const hasScreens = signal(false);
/** A newer version that is fully downloaded. It starts by itself once every tab has been closed. */
export const update = signal<ServiceWorker | null>(null);

let retry: ReturnType<typeof setTimeout> | undefined;

function retrySoon(): void {
  clearTimeout(retry);
  retry = setTimeout(lookForUpdate, RETRY_MS);
}

function watchRegistration(registration: ServiceWorkerRegistration): void {
  function readState(): void {
    const { active, installing, waiting } = registration;
    hasScreens.value = active !== null;
    update.value = active && waiting;
    for (const worker of [installing, waiting]) if (worker) worker.onstatechange = readState;
    if (!active && !installing && !waiting) retrySoon(); // the first download was cut off
  }
  registration.onupdatefound = readState;
  readState();
}

async function lookForUpdate(): Promise<void> {
  if (document.hidden) return;
  try {
    const registration = await navigator.serviceWorker.register("offline.js");
    watchRegistration(registration);
    if (!registration.installing) await registration.update();
  } catch {
    if (!hasScreens.value) retrySoon(); // there is no network
  }
}

/** Downloads the engine again if the site's data was cleared under this page. No event tells. */
async function checkStillCached(): Promise<void> {
  if (document.hidden || !hasEngine.value) return;
  const missing = await pieces.missing("rules", "photos").catch(() => []);
  if (missing.length > 0 && hasEngine.value) downloadAgain();
}

export function keepForOffline(): void {
  if (!("serviceWorker" in navigator)) return;
  // This runs at the start, and whenever the engine goes missing: the screens may have gone too.
  effect(() => {
    if (hasEngine.value) return;
    hasScreens.value = false;
    lookForUpdate();
  });
  document.addEventListener("visibilitychange", lookForUpdate);
  addEventListener("online", lookForUpdate);
  document.addEventListener("visibilitychange", checkStillCached);
  setInterval(checkStillCached, CHECK_CACHE_EVERY_MS);
}

/** Switches to the waiting version and reloads, unless another tab is open. */
export function startUpdate(): void {
  const { port1: ours, port2: theirs } = new MessageChannel();
  const reload = () => location.reload();
  navigator.serviceWorker.addEventListener("controllerchange", reload);
  ours.onmessage = ({ data: takesOver }) => {
    if (takesOver) return;
    navigator.serviceWorker.removeEventListener("controllerchange", reload);
    toast(t("The companion is open in another tab too. Close that one first."));
  };
  update.value?.postMessage("take over", [theirs]);
}
