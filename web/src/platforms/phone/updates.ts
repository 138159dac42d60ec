// Keeps the app for use with no network, and brings in a new version only when that is asked for.
import { signal } from "@preact/signals";
import { t } from "../../lib/i18n";
import { toast } from "../../ui";

const RETRY_SECONDS = 10;

/** Whether the screens open with no network. */
export const hasScreens = signal(false);
/** A newer version that is here, whole. It starts by itself once every tab has been closed. */
export const update = signal<ServiceWorker | null>(null);

let retry: ReturnType<typeof setTimeout> | undefined;

function retrySoon(): void {
  clearTimeout(retry);
  retry = setTimeout(lookForUpdate, RETRY_SECONDS * 1000);
}

function follow(registration: ServiceWorkerRegistration): void {
  function look(): void {
    const { active, installing, waiting } = registration;
    hasScreens.value = active !== null;
    update.value = active && waiting;
    for (const worker of [installing, waiting]) if (worker) worker.onstatechange = look;
    if (!active && !installing && !waiting) retrySoon(); // the first download was cut off
  }
  registration.onupdatefound = look;
  look();
}

async function lookForUpdate(): Promise<void> {
  if (document.hidden) return;
  try {
    const registration = await navigator.serviceWorker.register("offline.js");
    follow(registration);
    if (!registration.installing) await registration.update();
  } catch {
    if (!hasScreens.value) retrySoon(); // there is no network
  }
}

export function keepForOffline(): void {
  if (!("serviceWorker" in navigator)) return;
  lookForUpdate();
  document.addEventListener("visibilitychange", lookForUpdate);
  addEventListener("online", lookForUpdate);
}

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
