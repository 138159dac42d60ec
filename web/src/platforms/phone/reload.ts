// Reloads the page to recover from a fault. A Home Screen app has no reload button of its own.
import { rewriteAll, saved } from "../../lib/local-storage";

const AT_MOST_EVERY_MS = 60_000;

const lastReloadAt = saved("reloaded-at", 0);

/** Reloads, having first written out unsent entries and drafts once more. */
export function reload(): void {
  lastReloadAt.value = Date.now();
  rewriteAll();
  location.reload();
}

/** Whether a reload may be tried unasked. It may not if one has just failed to help. */
export function mayReloadUnasked(): boolean {
  try {
    localStorage.length; // where storage is refused, no reload would be remembered
  } catch {
    return false;
  }
  return Math.abs(Date.now() - lastReloadAt.value) > AT_MOST_EVERY_MS;
}
