// Fetches whatever this phone lacks of the engine, the rules first, and tries again until it has all.
import { signal } from "@preact/signals";
import { type Part, type Piece, Pieces } from "./chunks";

const RETRY_SECONDS = 5;

export const pieces = new Pieces(
  JSON.parse(document.getElementById("engine")?.textContent ?? "{}"),
  new URL(".", location.href).href,
);

export interface Downloading {
  bytes: number;
  of: number;
  /** Why it has stopped, for now. */
  stopped?: "network" | "full";
}

/** Null when nothing is lacking. */
export const downloading = signal<Downloading | null>(null);

/** Whether every piece is known to be here. */
export const hasEngine = signal(false);

const bytesIn = (some: Piece[]) => some.reduce((sum, piece) => sum + piece.bytes, 0);
const attempts = new Map<Part, Promise<void>>();
let retry: ReturnType<typeof setTimeout> | undefined;

async function fetchLacking(part: Part): Promise<void> {
  if (part === "photos") await obtain("rules");
  const lacking = await pieces.lacking("rules", "photos");
  const ofThePart = new Set(pieces.of(part));
  const wanted = lacking.filter((piece) => ofThePart.has(piece));
  const of = bytesIn(pieces.of("rules", "photos"));
  let bytes = of - bytesIn(lacking);
  if (wanted.length > 0) downloading.value ??= { bytes, of };
  try {
    await pieces.download(wanted, (piece) => {
      bytes += piece.bytes;
      downloading.value = { bytes, of };
    });
  } catch (error) {
    const isFull = (error as Error).name === "QuotaExceededError";
    downloading.value = { bytes, of, stopped: isFull ? "full" : "network" };
    throw error;
  }
  hasEngine.value = bytes === of;
  if (bytes === of) downloading.value = null;
}

/** Ends when the part is all here, and throws if the download stops first. */
export function obtain(part: Part): Promise<void> {
  let attempt = attempts.get(part);
  if (!attempt) {
    attempt = fetchLacking(part);
    attempts.set(part, attempt);
    attempt.catch(() => {
      attempts.delete(part);
      clearTimeout(retry);
      retry = setTimeout(obtainEverything, RETRY_SECONDS * 1000);
    });
  }
  return attempt;
}

export function obtainEverything(): void {
  obtain("photos").catch(() => {}); // `downloading` says so
}

/** For when the browser has thrown a piece away. */
export function checkAgain(): void {
  attempts.clear();
  obtainEverything();
}
