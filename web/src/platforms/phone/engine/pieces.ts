// Downloads, caches and reads the engine's files, in the pieces that scripts/build_app.py cuts.
// The page, the engine's worker and the service worker all use this.

export interface Piece {
  /** The start of the SHA-256 of its unpacked bytes. */
  name: string;
  /** Its size as downloaded. */
  bytes: number;
}

/** The two halves of the download. A keyed hand needs only "rules". */
export type Part = "rules" | "photos";
/** Each part's files, and each file's pieces. */
export type Engine = Record<Part, Record<string, Piece[]>>;

const PARALLEL_DOWNLOADS = 3;
const GIVE_UP_AFTER_MS = 30_000; // with no byte arriving

/** The browser has removed a piece from its cache. */
export class MissingPiece extends Error {}

/** The site answered, but not with the piece that was asked for. */
export class NotOnSite extends Error {}

export interface DownloadListener {
  /** Called whenever any bytes arrive. */
  onBytes(): void;
  onPiece(piece: Piece): void;
}

/** Fetches a file, and gives up if the connection stays open but silent. */
async function fetchOrTimeOut(address: string, onBytes?: () => void): Promise<Blob> {
  const controller = new AbortController();
  let timer: ReturnType<typeof setTimeout> | undefined;
  function restartTimer(): void {
    clearTimeout(timer);
    timer = setTimeout(() => controller.abort(), GIVE_UP_AFTER_MS);
  }
  restartTimer();
  try {
    const response = await fetch(address, { signal: controller.signal, cache: "no-store" });
    if (response.status === 404) throw new NotOnSite(`${address} was not found.`);
    if (!response.ok || !response.body) throw new Error(`${address} gave ${response.status}.`);
    const reader = response.body.getReader();
    const received = [];
    for (let next = await reader.read(); !next.done; next = await reader.read()) {
      received.push(next.value);
      restartTimer();
      onBytes?.();
    }
    return new Blob(received);
  } finally {
    clearTimeout(timer);
  }
}

/** Unpacks a piece and checks its hash. Some hosts answer for a missing file with a page. */
async function unpack(packed: Blob, piece: Piece): Promise<ArrayBuffer> {
  const unpacking = packed.stream().pipeThrough(new DecompressionStream("gzip"));
  const data = await new Response(unpacking).arrayBuffer().catch(() => new ArrayBuffer(0));
  const hash = [...new Uint8Array(await crypto.subtle.digest("SHA-256", data))];
  const hex = hash.map((byte) => byte.toString(16).padStart(2, "0")).join("");
  if (!hex.startsWith(piece.name)) throw new NotOnSite(`The piece ${piece.name} is damaged.`);
  return data;
}

export class Pieces {
  constructor(
    readonly engine: Engine,
    /** The address of the app's folder. */
    readonly folder: string,
  ) {}

  /** Opens this folder's cache. Folders share none, since an update deletes what it does not need. */
  private cache(): Promise<Cache> {
    return caches.open(`engine ${this.folder}`);
  }

  private address(piece: Piece): string {
    return `${this.folder}engine/${piece.name}.bin`;
  }

  of(...parts: Part[]): Piece[] {
    return parts.flatMap((part) => Object.values(this.engine[part]).flat());
  }

  /** Returns the pieces that are not in the cache. */
  async missing(...parts: Part[]): Promise<Piece[]> {
    const cached = new Set((await (await this.cache()).keys()).map((request) => request.url));
    return this.of(...parts).filter((piece) => !cached.has(this.address(piece)));
  }

  /** Caches each piece as it arrives, so that a second try goes on from where the first stopped. */
  async download(pieces: Piece[], listener?: DownloadListener): Promise<void> {
    const waiting = [...pieces];
    const downloadInTurn = async () => {
      for (let piece = waiting.shift(); piece; piece = waiting.shift()) {
        const packed = await fetchOrTimeOut(this.address(piece), listener?.onBytes);
        const data = await unpack(packed, piece);
        await (await this.cache()).put(this.address(piece), new Response(data));
        listener?.onPiece(piece);
      }
    };
    const downloads = Array.from({ length: PARALLEL_DOWNLOADS }, downloadInTurn);
    for (const result of await Promise.allSettled(downloads)) {
      if (result.status === "rejected") throw result.reason;
    }
  }

  /** Joins a file's pieces from the cache. */
  async read(file: string, type = ""): Promise<Blob> {
    const pieces = this.engine.rules[file] ?? this.engine.photos[file];
    if (!pieces) throw new Error(`The engine has no ${file}.`);
    const cache = await this.cache();
    const blobOf = async (piece: Piece) => {
      const cached = await cache.match(this.address(piece));
      if (!cached) throw new MissingPiece(`A piece of ${file} is no longer cached.`);
      return cached.blob();
    };
    return new Blob(await Promise.all(pieces.map(blobOf)), { type });
  }

  async bytes(file: string): Promise<Uint8Array<ArrayBuffer>> {
    return new Uint8Array(await (await this.read(file)).arrayBuffer());
  }

  async dropOtherVersions(): Promise<void> {
    const cache = await this.cache();
    const ours = new Set(this.of("rules", "photos").map((piece) => this.address(piece)));
    for (const request of await cache.keys()) {
      if (!ours.has(request.url)) await cache.delete(request);
    }
  }
}
