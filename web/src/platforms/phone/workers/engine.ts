// The engine's worker. It runs the same Python service as a laptop, on the browser's own storage.
import { collectSoon } from "../../../lib/garbage-collection";
import {
  type Call,
  type Failure,
  type FromWorker,
  type Job,
  type LoadStep,
  partFor,
  type Start,
} from "../engine/messages";
import { MissingPiece, Pieces } from "../engine/pieces";
import { exposeTouchPoints } from "./ios-workarounds";
import { ModelsUnusable } from "./models";
import { install, type Pyodide, Unsupported } from "./python";
import { deleteSnapshot } from "./snapshot";
import { startPython } from "./start-python";
import { Store, WriteConflict } from "./store";
import { VisionBridge } from "./vision-bridge";

/** The class in companion/phone/entry_point.py. */
interface Phone {
  answer(name: string, body: string, language: string, attachment?: Uint8Array): Promise<string>;
  destroy(): void;
}

const MOST_TRIES = 9; // of a call whose write other tabs keep beating
const FIRST_PAUSE_MS = 50;

class WriteFailed extends Error {}
class ReadFailed extends Error {}

const store = new Store();
let pieces: Pieces;
let vision: VisionBridge;
let starting: Promise<Pyodide>;
let phone: Phone | undefined;
let hasNumpy = false;

const send = (message: FromWorker) => postMessage(message);

/** Brings the store's copy up to date, on a new connection if need be. True if it changed. */
async function refreshStore(): Promise<boolean> {
  try {
    return await store.refresh();
  } catch {
    store.invalidate();
  }
  return store.refresh().catch((cause) => {
    throw new ReadFailed(String(cause), { cause });
  });
}

async function commitStore(): Promise<void> {
  await store.commit().catch((cause) => {
    throw cause instanceof WriteConflict ? cause : new WriteFailed(String(cause), { cause });
  });
}

/** Returns Python's side. It caches what it has read, so it is made anew when the store changes. */
async function currentPhone(python: Pyodide): Promise<Phone> {
  if ((await refreshStore()) || !phone) {
    phone?.destroy();
    const entryPoint = python.pyimport<{ Phone(...ports: unknown[]): Phone }>(
      "companion.phone.entry_point",
    );
    phone = entryPoint.Phone(store, vision);
  }
  return phone;
}

async function installNumpy(python: Pyodide): Promise<void> {
  if (hasNumpy) return;
  install(python, "/numpy", await pieces.bytes("numpy.zip"));
  hasNumpy = true;
}

async function load(step: LoadStep, python: Pyodide): Promise<string> {
  await installNumpy(python);
  if (step.name === "numpy") python.pyimport("numpy");
  if (step.name === "reader") python.pyimport("companion.service.photos.endpoints");
  if (step.name === "models") await vision.loadModels();
  return "null";
}

async function answer(call: Call, python: Pyodide): Promise<string> {
  if (partFor(call.name) === "photos") await installNumpy(python);
  // Loading the models needs memory for a moment, so it comes before the photo is unpacked.
  if (call.name.startsWith("photos.")) await vision.loadModels();
  const attachment = call.attachment && new Uint8Array(await call.attachment.arrayBuffer());
  for (let tries = 1; ; tries++) {
    try {
      const service = await currentPhone(python);
      const json = await service.answer(call.name, call.body, call.language, attachment);
      await commitStore();
      if (call.name === "photos.read") collectSoon();
      return json;
    } catch (error) {
      store.invalidate();
      // Python wraps what the models throw in an exception of its own, which hides the cause.
      if (!(error instanceof WriteConflict)) throw vision.takeLoadError() ?? error;
      if (tries === MOST_TRIES) throw new WriteFailed("Other tabs kept writing first.");
      // The tab that won need not read the store again, so it keeps winning until it is done.
      await new Promise((resolve) => setTimeout(resolve, FIRST_PAUSE_MS * 2 ** (tries - 1)));
    }
  }
}

/** The class of a Python exception, or else the name of the JavaScript error at the root. */
function nameOf(error: unknown): string {
  const { type, name, cause } = (error ?? {}) as { type?: string; name?: string; cause?: unknown };
  return cause ? nameOf(cause) : (type ?? name ?? "unknown");
}

function failureOf(error: unknown): Failure {
  if (error instanceof Unsupported) return "unsupported";
  if (error instanceof ModelsUnusable) return "no-photos";
  if (error instanceof MissingPiece) return "incomplete";
  if (error instanceof ReadFailed || error instanceof WriteFailed) {
    if (nameOf(error) === "QuotaExceededError") return "full";
    return error instanceof ReadFailed ? "store-lost" : "unsaved";
  }
  const pythonClass = (error as { type?: string } | undefined)?.type;
  if (pythonClass === "ModuleNotFoundError" && !hasNumpy) return "needs-numpy";
  return pythonClass && pythonClass !== "MemoryError" ? "fault" : "crashed";
}

function start(message: Start): void {
  navigator.locks.request(message.lifeLock, () => {
    send({ kind: "alive" });
    return new Promise(() => {});
  });
  exposeTouchPoints(message.maxTouchPoints);
  pieces = new Pieces(message.engine, message.folder);
  vision = new VisionBridge(pieces);
  // If either of these fails, the first job meets the failure again and reports it.
  const reading = store.refresh().catch(() => {});
  starting = startPython(pieces, message.mayUseSnapshot).then(async ({ python, fromSnapshot }) => {
    await reading;
    send({ kind: "started", fromSnapshot });
    return python;
  });
  starting.catch(() => {});
}

async function runJob(job: Job): Promise<void> {
  try {
    if (job.kind === "call") vision.offer(job.decoded);
    const python = await starting;
    const json = job.kind === "call" ? await answer(job, python) : await load(job, python);
    send({ kind: "answer", json });
  } catch (error) {
    const detail = `${error}\n${(error as Error | undefined)?.stack ?? ""}`;
    const failure = failureOf(error);
    if (failure === "full") await deleteSnapshot(pieces).catch(() => {}); // to make room
    send({ kind: "failure", failure, errorName: nameOf(error), detail });
  } finally {
    vision.offer(undefined);
  }
}

addEventListener("message", ({ data }: MessageEvent<Start | Job>) => {
  if (data.kind === "start") start(data);
  else runJob(data);
});
