// The engine's worker: the same Python service that a laptop runs, on the browser's own storage.
import { collectSoon } from "../../../lib/garbage-collection";
import { MissingPiece, Pieces } from "../engine/chunks";
import { type Ask, type Failure, partFor, type Start, type Told } from "../engine/messages";
import { install, type Pyodide, startPython, Unsupported } from "./python";
import { Overtaken, Store } from "./store";
import { VisionBridge } from "./vision-bridge";

/** companion/phone/entry_point.py */
interface Phone {
  answer(name: string, body: string, language: string, attachment?: Uint8Array): Promise<string>;
  destroy(): void;
}

const MOST_TRIES = 9; // of a call that other tabs keep overtaking
const FIRST_PAUSE_MS = 50;

class Unsaved extends Error {}

const store = new Store();
let pieces: Pieces;
let sight: VisionBridge;
let starting: Promise<Pyodide>;
let phone: Phone | undefined;
let canSee = false;

const tell = (told: Told) => postMessage(told);

function unsaved(cause: unknown): never {
  throw cause instanceof Overtaken ? cause : new Unsaved(String(cause), { cause });
}

/** Python keeps what it has read, so it starts afresh whenever the store's copy does. */
async function currentPhone(python: Pyodide): Promise<Phone> {
  const reconnected = () => {
    store.distrust();
    return store.refresh();
  };
  const changed = await store.refresh().catch(reconnected).catch(unsaved);
  if (changed || !phone) {
    phone?.destroy();
    const host = python.pyimport<{ Phone(...ports: unknown[]): Phone }>(
      "companion.phone.entry_point",
    );
    phone = host.Phone(store, sight);
  }
  return phone;
}

async function answer(ask: Ask, python: Pyodide): Promise<string> {
  if (partFor(ask.name) === "photos" && !canSee) {
    await sight.load();
    install(python, "/numpy", await pieces.bytes("numpy.zip"));
    canSee = true;
  }
  const attachment = ask.attachment && new Uint8Array(await ask.attachment.arrayBuffer());
  for (let tries = 1; ; tries++) {
    try {
      const host = await currentPhone(python);
      const json = await host.answer(ask.name, ask.body, ask.language, attachment);
      await store.commit().catch(unsaved);
      if (ask.name === "photos.read") collectSoon();
      return json;
    } catch (error) {
      store.distrust();
      if (!(error instanceof Overtaken)) throw error;
      if (tries === MOST_TRIES) throw new Unsaved("Other tabs kept writing first.");
      // The tab that won need not read the store again, so it keeps winning until it is done.
      await new Promise((resolve) => setTimeout(resolve, FIRST_PAUSE_MS * 2 ** (tries - 1)));
    }
  }
}

function failureOf(error: unknown): Failure {
  if (error instanceof Unsupported) return "unsupported";
  if (error instanceof MissingPiece) return "incomplete";
  if (error instanceof Unsaved) {
    return (error.cause as Error | undefined)?.name === "QuotaExceededError" ? "full" : "unsaved";
  }
  const raised = (error as { type?: string } | undefined)?.type; // a Python exception's class
  return raised && raised !== "MemoryError" ? "fault" : "crashed";
}

function start(message: Start): void {
  navigator.locks.request(message.lifeLock, () => {
    tell({ kind: "alive" });
    return new Promise(() => {});
  });
  pieces = new Pieces(message.engine, message.folder);
  sight = new VisionBridge(pieces);
  starting = startPython(pieces);
  // Either failure comes up again, and is told, at the first call.
  const reading = store.refresh().catch(() => {});
  starting = starting.then(async (python) => {
    python.pyimport("companion.service.referee.endpoints"); // while the player is still tapping in tiles
    await reading;
    return python;
  });
  starting.catch(() => {});
}

addEventListener("message", async ({ data }: MessageEvent<Start | Ask>) => {
  if (data.kind === "start") return start(data);
  try {
    sight.offer(data.decoded);
    const python = await starting;
    tell({ kind: "answer", json: await answer(data, python) });
  } catch (error) {
    tell({ kind: "failure", failure: failureOf(error), detail: String(error) });
  } finally {
    sight.offer(undefined);
  }
});
