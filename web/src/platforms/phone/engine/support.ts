// Whether this browser can run the engine. docs/phone.md lists the oldest versions that can.
import { signal } from "@preact/signals";
import { t } from "../../../lib/i18n";

export type Obstacle = "address" | "browser";

/** Why this browser cannot run the companion, if it cannot. */
export const cannotRun = signal<Obstacle | null>(null);

const NEEDED = ["WebAssembly", "OffscreenCanvas", "DecompressionStream", "caches", "indexedDB"];

/** Finds what can be known before any download. The rest shows when the engine starts. */
export function findObstacle(): Obstacle | null {
  if (!isSecureContext) return "address";
  if (!NEEDED.every((name) => name in window) || !("locks" in navigator)) return "browser";
  return "Tag" in WebAssembly ? null : "browser"; // Pyodide uses WebAssembly's exceptions
}

export function whyItCannotRun(): string {
  if (cannotRun.value === "address") {
    return t("The companion needs a secure link. Open it from an address that begins with https.");
  }
  return t(
    "This browser cannot run the companion. Open the link in an up-to-date Chrome or Safari, outside private browsing.",
  );
}
