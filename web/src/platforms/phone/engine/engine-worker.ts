// The page's handle on one worker, from its start until it ends or dies.
import { newId } from "../../../api/call";
import { saved } from "../../../lib/local-storage";
import { noteTiming } from "../timings";
import { pieces } from "./download";
import type { FromWorker, Job, Outcome, Start } from "./messages";

/** A slow phone's first photo fits in this several times over. */
const STUCK_SECONDS = 120;

/** If this is still set at the next start, the snapshot may be what stopped the last one. */
const startIsUnfinished = saved("engine-starting", false);

export class EngineWorker {
  private readonly worker = new Worker(new URL("../workers/engine.ts", import.meta.url), {
    type: "module",
  });
  private finishJob: (outcome: Outcome) => void = () => {};
  hasEnded = false;

  constructor(onStarted: () => void) {
    const began = performance.now();
    const lifeLock = `engine ${newId()}`;
    this.worker.addEventListener("message", ({ data }: MessageEvent<FromWorker>) => {
      if (data.kind === "alive") {
        navigator.locks.request(lifeLock, () => this.end("WorkerGone"));
      } else if (data.kind === "started") {
        startIsUnfinished.value = false;
        noteTiming(data.fromSnapshot ? "engine start from a snapshot" : "engine start", began);
        onStarted();
      } else {
        this.finishJob(data);
      }
    });
    this.worker.addEventListener("error", (event) => {
      event.preventDefault();
      this.end("WorkerError", event.message);
    });
    const start: Start = {
      kind: "start",
      engine: pieces.engine,
      folder: pieces.folder,
      lifeLock,
      maxTouchPoints: navigator.maxTouchPoints,
      mayUseSnapshot: !startIsUnfinished.value,
    };
    startIsUnfinished.value = true;
    this.worker.postMessage(start);
  }

  /** Runs one job. It always resolves, whatever becomes of the worker. */
  run(job: Job): Promise<Outcome> {
    // Seconds are counted one by one, to leave out any time that the phone spends asleep.
    let seconds = 0;
    const watchdog = setInterval(() => {
      seconds += 1;
      if (seconds > STUCK_SECONDS) this.end("WorkerStuck");
    }, 1000);
    return new Promise<Outcome>((resolve) => {
      this.finishJob = resolve;
      this.worker.postMessage(job, job.kind === "call" && job.decoded ? [job.decoded.bitmap] : []);
    }).finally(() => clearInterval(watchdog));
  }

  /** Stops the worker because the page is being left, which is no fault of the snapshot's. */
  leave(): void {
    startIsUnfinished.value = false;
    this.end("PageLeft");
  }

  /** Stops the worker. A job that is under way fails under that name. */
  end(errorName: string, detail = errorName): void {
    this.hasEnded = true;
    this.worker.terminate();
    this.finishJob({ kind: "failure", failure: "crashed", errorName, detail });
  }
}
