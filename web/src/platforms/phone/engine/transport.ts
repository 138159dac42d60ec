// Takes the page's calls to the engine, in order, and recovers from a crash or a lost store.
import { signal } from "@preact/signals";
import { ApiError } from "../../../api/api-error";
import { takeDecoded } from "../../../lib/decode-photo";
import { t } from "../../../lib/i18n";
import { noteError } from "../../../lib/last-error";
import type { Incoming, Outgoing } from "../../../lib/platform";
import { mayReloadUnasked, reload } from "../reload";
import { noteTiming } from "../timings";
import { cachedDescription, cacheIfDescription } from "./descriptions";
import {
  downloadAgain,
  downloadEverything,
  downloading,
  ensureDownloaded,
  whyStopped,
} from "./download";
import { EngineWorker } from "./engine-worker";
import { errorFor } from "./failures";
import { type Call, FATAL, type Job, partFor } from "./messages";
import type { Part } from "./pieces";
import { cannotRun, findObstacle } from "./support";

/** True until the worker has started, or has failed to. */
export const isStarting = signal(true);

/** True while the storage cannot be read, and a reload has not helped. */
export const isStoreLost = signal(false);

class NeedsNumpy extends Error {}

/** True once any call has asked for the photo reader. */
export const isReaderInUse = signal(false);

/** True once this page has read a photo. */
export const hasReadAPhoto = signal(false);

let worker: EngineWorker | undefined;
let lastInQueue: Promise<unknown> = Promise.resolve();

function runningWorker(): EngineWorker {
  if (!worker || worker.hasEnded) {
    worker = new EngineWorker(() => {
      isStarting.value = false;
    });
    isStarting.value = true;
  }
  return worker;
}

async function runNow(job: Job): Promise<string> {
  const running = runningWorker();
  const began = performance.now();
  const outcome = await running.run(job);
  noteTiming(job.name, began);
  isStarting.value = false;
  if (outcome.kind === "answer") {
    if (job.kind === "call") isStoreLost.value = false;
    return outcome.json;
  }

  const { failure, errorName, detail } = outcome;
  if (failure === "needs-numpy") throw new NeedsNumpy();
  if (errorName !== "PageLeft") {
    noteError(`${job.name}: ${failure}`, { name: errorName, stack: detail });
  }
  if (failure === "fault") console.error(detail);
  else console.warn(detail);
  if (FATAL.includes(failure)) running.end(errorName);
  if (failure === "incomplete") downloadAgain();
  if (failure === "unsupported") cannotRun.value = "browser";
  if (failure === "store-lost") {
    // Until 2026, WebKit gave a page a new connection to IndexedDB only when it was reloaded.
    if (mayReloadUnasked()) reload();
    else isStoreLost.value = true;
  }
  throw errorFor(failure);
}

/** Runs a job after those that are already waiting, and returns its answer as JSON. */
export function runInTurn(job: Job): Promise<string> {
  const answer = lastInQueue.then(() => runNow(job));
  lastInQueue = answer.catch(() => {});
  return answer;
}

/** Rewords "no such table", for which the service's own message points to a laptop's QR code. */
function rewordForPhone(incoming: Incoming): Incoming {
  const id = "ledger.no_table";
  if (incoming.status !== 404 || (incoming.body as { id?: string }).id !== id) return incoming;
  return { status: 404, body: { id, error: t("That night is not kept on this phone.") } };
}

/** A call does this before it joins the queue, so that a photo never holds up a keyed hand. */
async function waitForDownload(part: Part): Promise<void> {
  await ensureDownloaded(part).catch(() => {
    throw cannotRun.value ? errorFor("unsupported") : new ApiError(whyStopped(), 0);
  });
}

/** Runs a call, and again with numpy if it turns out to need that, as a backup's tile sets do. */
async function runCall(call: Call): Promise<string> {
  try {
    return await runInTurn(call);
  } catch (error) {
    if (!(error instanceof NeedsNumpy)) throw error;
  }
  await waitForDownload("photos");
  await runInTurn({ kind: "load", name: "numpy" });
  return runInTurn(call);
}

export async function callEngine(outgoing: Outgoing): Promise<Incoming> {
  const { name, request, language, attachment } = outgoing;
  if (cannotRun.value) throw errorFor("unsupported");
  const cached = cachedDescription(outgoing);
  if (cached) return cached;
  if (partFor(name) === "photos") isReaderInUse.value = true;
  await waitForDownload(partFor(name));
  const call: Call = { kind: "call", name, body: JSON.stringify(request), language, attachment };
  call.decoded = attachment && takeDecoded(attachment);
  const incoming = rewordForPhone(JSON.parse(await runCall(call)));
  cacheIfDescription(outgoing, incoming);
  if (name === "photos.read") hasReadAPhoto.value = true;
  return incoming;
}

/** Downloads what is missing, and starts the worker as soon as the rules are here. */
export async function startEngine(): Promise<void> {
  cannotRun.value = findObstacle();
  if (cannotRun.value) return;
  downloadEverything();
  addEventListener("online", downloadEverything);
  // WebKit freezes a page that was left, along with any transaction that its worker has open.
  addEventListener("pagehide", () => worker?.leave());
  try {
    await ensureDownloaded("rules");
    runningWorker();
  } catch {
    // A download that stopped goes on by itself. Any other failure is the browser refusing storage.
    if (!downloading.value) cannotRun.value = "browser";
  }
}
