// The engine's files, kept in the browser's cache in the pieces that scripts/build_app.py cuts.
// The page, the engine's worker and the service worker all use this.

export interface Piece {
  /** The start of the SHA-256 of its unpacked bytes. */
  name: string;
  /** As it is downloaded. */
  bytes: number;
}

/** A keyed hand needs only "rules". */
export type Part = "rules" | "photos";
export type Engine = Record<Part, Record<string, Piece[]>>;

const AT_ONCE = 3;
const PIECE_SECONDS = 120;

export class MissingPiece extends Error {}

export class Pieces {
  constructor(
    readonly engine: Engine,
    /** The address of the app's folder. */
    readonly folder: string,
  ) {}

  /** Each folder has its own, since an update clears out whatever it does not need. */
  private cache(): Promise<Cache> {
    return caches.open(`engine ${this.folder}`);
  }

  private address(piece: Piece): string {
    return `${this.folder}engine/${piece.name}.bin`;
  }

  of(...parts: Part[]): Piece[] {
    return parts.flatMap((part) => Object.values(this.engine[part]).flat());
  }

  async lacking(...parts: Part[]): Promise<Piece[]> {
    const kept = new Set((await (await this.cache()).keys()).map((request) => request.url));
    return this.of(...parts).filter((piece) => !kept.has(this.address(piece)));
  }

  private async downloadOne(piece: Piece): Promise<void> {
    const signal = AbortSignal.timeout(PIECE_SECONDS * 1000);
    const answer = await fetch(this.address(piece), { signal, cache: "no-store" });
    if (!answer.ok || !answer.body) throw new Error(`${answer.url} gave ${answer.status}.`);
    const unpacked = answer.body.pipeThrough(new DecompressionStream("gzip"));
    const data = await new Response(unpacked).arrayBuffer();
    const hash = [...new Uint8Array(await crypto.subtle.digest("SHA-256", data))];
    const hex = hash.map((byte) => byte.toString(16).padStart(2, "0")).join("");
    if (!hex.startsWith(piece.name)) throw new Error(`${answer.url} is damaged.`);
    await (await this.cache()).put(this.address(piece), new Response(data));
  }

  /** Each piece is kept as it arrives, so a second try takes up where the first stopped. */
  async download(pieces: Piece[], onPiece?: (piece: Piece) => void): Promise<void> {
    const waiting = [...pieces];
    const lane = async () => {
      for (let piece = waiting.shift(); piece; piece = waiting.shift()) {
        await this.downloadOne(piece);
        onPiece?.(piece);
      }
    };
    const lanes = await Promise.allSettled(Array.from({ length: AT_ONCE }, lane));
    for (const each of lanes) if (each.status === "rejected") throw each.reason;
  }

  async read(file: string, type = ""): Promise<Blob> {
    const pieces = this.engine.rules[file] ?? this.engine.photos[file];
    if (!pieces) throw new Error(`The engine has no ${file}.`);
    const cache = await this.cache();
    const blobOf = async (piece: Piece) => {
      const kept = await cache.match(this.address(piece));
      if (!kept) throw new MissingPiece(`A piece of ${file} is no longer kept.`);
      return kept.blob();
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
