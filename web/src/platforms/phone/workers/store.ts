// Stores nights and saved files in IndexedDB, with a copy in memory for Python's synchronous calls.
//
// Any number of tabs may each have one. Every commit raises the database's revision, and is refused
// if another tab has raised it since this copy was read. No lock is held, so a tab that the phone
// has frozen never blocks the one in use.
import { type DBSchema, type IDBPDatabase, openDB } from "idb";
import { bytesOf, type PythonValue } from "./python";

interface Night {
  token: string;
  /** Larger is newer. */
  order: number;
  lines: string[];
}

interface SavedFile {
  path: string;
  order: number;
  data: Uint8Array;
}

interface Schema extends DBSchema {
  nights: { key: string; value: Night };
  files: { key: string; value: SavedFile };
  about: { key: "revision"; value: number };
}

// Other sites' pages may share this origin, as on GitHub Pages.
const DATABASE = "mahjong-table-companion";
const EVERYTHING = ["nights", "files", "about"] as const;

/** Another tab wrote first. Nothing of this commit was kept. */
export class WriteConflict extends Error {}

function newestFirst<Item extends { order: number }>(items: Map<string, Item>): Item[] {
  return [...items.values()].sort((one, other) => other.order - one.order);
}

function nextOrder(items: Map<string, { order: number }>): number {
  return (newestFirst(items)[0]?.order ?? 0) + 1;
}

export class Store {
  private database: IDBPDatabase<Schema> | undefined;
  /** The revision of the copy in memory. Undefined if that copy must be read again. */
  private revision: number | undefined;
  private nights = new Map<string, Night>();
  private files = new Map<string, SavedFile>();
  private changedNights = new Set<string>();
  private changedFiles = new Set<string>();

  private async open(): Promise<IDBPDatabase<Schema>> {
    this.database ??= await openDB<Schema>(DATABASE, 1, {
      upgrade(database) {
        database.createObjectStore("nights", { keyPath: "token" });
        database.createObjectStore("files", { keyPath: "path" });
        database.createObjectStore("about");
      },
      blocking: () => this.invalidate(),
      terminated: () => this.invalidate(),
    });
    return this.database;
  }

  /** Discards unsaved changes and the connection, so that the next `refresh` starts afresh. */
  invalidate(): void {
    this.revision = undefined;
    this.database?.close();
    this.database = undefined;
  }

  /** Reads the database again if it has changed, and returns whether it had. */
  async refresh(): Promise<boolean> {
    const database = await this.open();
    if (this.revision !== undefined) {
      const check = database.transaction("about");
      const asked = check.store.get("revision");
      check.commit();
      if (((await asked) ?? 0) === this.revision) return false;
    }
    const reading = database.transaction(EVERYTHING);
    const everything = Promise.all([
      reading.objectStore("about").get("revision"),
      reading.objectStore("nights").getAll(),
      reading.objectStore("files").getAll(),
    ]);
    // Left open until this worker next runs, it would hold up other tabs' writes while it is frozen.
    reading.commit();
    const [revision = 0, nights, files] = await everything;
    this.nights = new Map(nights.map((night) => [night.token, night]));
    this.files = new Map(files.map((file) => [file.path, file]));
    this.changedNights.clear();
    this.changedFiles.clear();
    this.revision = revision;
    return true;
  }

  /** Writes every change since the last commit, or none. It resolves once they are on disk. */
  async commit(): Promise<void> {
    if (this.changedNights.size === 0 && this.changedFiles.size === 0) return;
    const database = await this.open();
    const writing = database.transaction(EVERYTHING, "readwrite", { durability: "strict" });
    const write = async () => {
      const revision = (await writing.objectStore("about").get("revision")) ?? 0;
      if (revision !== this.revision) throw new WriteConflict();
      try {
        await writing.objectStore("about").put(revision + 1, "revision");
        for (const token of this.changedNights) {
          const night = this.nights.get(token);
          if (night) await writing.objectStore("nights").put(night);
        }
        for (const path of this.changedFiles) {
          const file = this.files.get(path);
          if (file) await writing.objectStore("files").put(file);
          else await writing.objectStore("files").delete(path);
        }
      } catch (error) {
        if (!writing.error) writing.abort(); // or the writes before this one would be kept
        throw error;
      }
      return revision + 1;
    };
    [this.revision] = await Promise.all([write(), writing.done]);
    this.changedNights.clear();
    this.changedFiles.clear();
  }

  // The rest is for companion/phone/storage.py.

  tokens(): string[] {
    return newestFirst(this.nights).map((night) => night.token);
  }

  headers(): string[] {
    return newestFirst(this.nights).map((night) => night.lines[0] ?? "");
  }

  night(token: string): string {
    return this.nights.get(token)?.lines.join("\n") ?? "";
  }

  append(token: string, first: number, text: string): void {
    const night = this.nights.get(token) ?? { token, order: nextOrder(this.nights), lines: [] };
    if (first !== night.lines.length + 1) throw new Error(`Line ${first} is not the next.`);
    this.nights.set(token, { ...night, lines: night.lines.concat(text.split("\n")) });
    this.changedNights.add(token);
  }

  paths(): string[] {
    return newestFirst(this.files).map((file) => file.path);
  }

  read(path: string): Uint8Array | undefined {
    return this.files.get(path)?.data;
  }

  write(path: string, data: PythonValue): void {
    this.files.set(path, { path, order: nextOrder(this.files), data: bytesOf(data) });
    this.changedFiles.add(path);
  }

  remove(path: string): void {
    if (this.files.delete(path)) this.changedFiles.add(path);
  }
}
