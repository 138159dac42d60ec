// Caches a copy of Python's memory, taken once the service is imported and before it has read any
// night. Restoring that is about three times as quick as starting Python and importing again.
import type { Pieces } from "../engine/pieces";

const ENTRY = "snapshot";
const ROOM_TO_SPARE = 200e6; // bytes. The nights matter more than a quick start.

export interface Snapshot {
  bytes: Uint8Array<ArrayBuffer>;
  /** Where the compiled libraries were loaded. The memory is valid only with the same layout. */
  layout: string;
}

const cacheName = (pieces: Pieces) => `snapshot ${pieces.folder}`;

/** Names all that a snapshot depends on: this script, the engine, and the browser's features. */
function madeFor(pieces: Pieces): string {
  const names = pieces.of("rules").map((piece) => piece.name);
  return encodeURIComponent([location.href, navigator.userAgent, ...names].join());
}

/** Returns the snapshot that this version made in this browser, if there is one. */
export async function readSnapshot(pieces: Pieces): Promise<Snapshot | undefined> {
  const cached = await (await caches.open(cacheName(pieces))).match(ENTRY);
  if (cached?.headers.get("Made-For") !== madeFor(pieces)) return undefined;
  const bytes = new Uint8Array(await cached.arrayBuffer());
  return { bytes, layout: cached.headers.get("Layout") ?? "" };
}

/** Replaces any earlier snapshot, or only deletes it if storage is short. */
export async function writeSnapshot(pieces: Pieces, { bytes, layout }: Snapshot): Promise<void> {
  await deleteSnapshot(pieces);
  const { quota = Infinity, usage = 0 } = (await navigator.storage?.estimate?.()) ?? {};
  if (quota - usage < ROOM_TO_SPARE) return;
  const headers = { "Made-For": madeFor(pieces), Layout: layout };
  const cache = await caches.open(cacheName(pieces));
  await cache.put(ENTRY, new Response(bytes, { headers }));
}

export async function deleteSnapshot(pieces: Pieces): Promise<void> {
  await caches.delete(cacheName(pieces));
}
