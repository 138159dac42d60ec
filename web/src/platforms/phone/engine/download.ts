// Downloads whatever this phone lacks of the engine, the rules first, and retries until it has all.
import { signal } from "@preact/signals";
import { t } from "../../../lib/i18n";
import { noteError } from "../../../lib/last-error";
import { publishedVersion, version } from "../release";
import { mayReloadUnasked, reload } from "../reload";
import { NotOnSite, type Part, type Piece, Pieces } from "./pieces";

const RETRY_MS = 5000;
const STALLED_AFTER_MS = 8000; // with no byte arriving

export const pieces = new Pieces(
  JSON.parse(document.getElementById("engine")?.textContent ?? "{}"),
  new URL(".", location.href).href,
);

type StopReason = "network" | "full" | "outdated" | "site";

export interface Downloading {
  bytes: number;
  of: number;
  /** Why it has stopped, for now. */
  stopped?: StopReason;
}

/** Null when nothing is missing. */
export const downloading = signal<Downloading | null>(null);

/** Whether every piece is known to be cached. */
export const hasEngine = signal(false);

const bytesIn = (some: Piece[]) => some.reduce((sum, piece) => sum + piece.bytes, 0);
const attempts = new Map<Part, Promise<void>>();
let retry: ReturnType<typeof setTimeout> | undefined;

export function whyStopped(): string {
  switch (downloading.value?.stopped) {
    case "full":
      return t("This phone has no room for the companion. Free some space, and it will carry on.");
    case "outdated":
      return t("The download has stopped, because a newer version has replaced this one.");
    case "site":
      return t("The site is missing part of the companion. Tell whoever sent you the link.");
    default:
      return t("The download has stopped. It carries on when the internet is back.");
  }
}

async function reasonFor(error: unknown): Promise<StopReason> {
  if ((error as Error).name === "QuotaExceededError") return "full";
  if (!(error instanceof NotOnSite)) return "network";
  const published = await publishedVersion().catch(() => undefined);
  if (published === undefined) return "network"; // such as a hotel's sign-in page
  return published === version ? "site" : "outdated";
}

/** Drops this half-downloaded version, and opens the one that the site has now. */
export async function switchToPublishedVersion(): Promise<void> {
  const registration = await navigator.serviceWorker?.getRegistration();
  if (registration?.scope === pieces.folder) await registration.unregister();
  reload();
}

async function downloadMissing(part: Part): Promise<void> {
  if (part === "photos") await ensureDownloaded("rules");
  const missing = await pieces.missing("rules", "photos");
  hasEngine.value = missing.length === 0;
  const ofThePart = new Set(pieces.of(part));
  const wanted = missing.filter((piece) => ofThePart.has(piece));
  if (hasEngine.value) downloading.value = null;
  if (wanted.length === 0) return;

  const of = bytesIn(pieces.of("rules", "photos"));
  let bytes = of - bytesIn(missing);
  downloading.value ??= { bytes, of };
  let stall: ReturnType<typeof setTimeout> | undefined;
  function watchForStall(): void {
    clearTimeout(stall);
    stall = setTimeout(() => {
      downloading.value = { bytes, of, stopped: "network" };
    }, STALLED_AFTER_MS);
  }
  function onPiece(piece: Piece): void {
    bytes += piece.bytes;
    downloading.value = { bytes, of };
  }

  watchForStall();
  try {
    await pieces.download(wanted, { onBytes: watchForStall, onPiece });
  } catch (error) {
    const stopped = await reasonFor(error);
    downloading.value = { bytes, of, stopped };
    if (stopped !== "network") noteError(`download: ${stopped}`, error);
    // Without the rules nobody is in the middle of anything, so there is no need to ask.
    if (stopped === "outdated" && part === "rules" && mayReloadUnasked()) {
      await switchToPublishedVersion();
    }
    throw error;
  } finally {
    clearTimeout(stall);
  }
  hasEngine.value = bytes === of;
  if (hasEngine.value) downloading.value = null;
}

/** Resolves when the whole part is cached, and rejects if the download stops first. */
export function ensureDownloaded(part: Part): Promise<void> {
  let attempt = attempts.get(part);
  if (!attempt) {
    attempt = downloadMissing(part);
    attempts.set(part, attempt);
    attempt.catch(() => {
      attempts.delete(part);
      clearTimeout(retry);
      retry = setTimeout(downloadEverything, RETRY_MS);
    });
  }
  return attempt;
}

export function downloadEverything(): void {
  ensureDownloaded("photos").catch(() => {}); // `downloading` shows the failure
}

/** Looks through the cache again, after the browser has removed something from it. */
export function downloadAgain(): void {
  hasEngine.value = false;
  attempts.clear();
  downloadEverything();
}
