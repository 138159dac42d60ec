// One life of the engine's worker.
import { newId } from "../../../api/call";
import { pieces } from "./download";
import type { Ask, Start, Told } from "./messages";

/** A slow phone's first photo fits in this several times over. */
const STUCK_SECONDS = 120;

export type Outcome = Exclude<Told, { kind: "alive" }>;

export class Runner {
  private readonly worker = new Worker(new URL("../workers/engine.ts", import.meta.url), {
    type: "module",
  });
  private settle: (outcome: Outcome) => void = () => {};
  hasEnded = false;

  constructor() {
    const lifeLock = `engine ${newId()}`;
    this.worker.addEventListener("message", ({ data }: MessageEvent<Told>) => {
      if (data.kind !== "alive") this.settle(data);
      else navigator.locks.request(lifeLock, () => this.end("The worker is gone."));
    });
    this.worker.addEventListener("error", (event) => {
      event.preventDefault();
      this.end(event.message);
    });
    const start: Start = { kind: "start", engine: pieces.engine, folder: pieces.folder, lifeLock };
    this.worker.postMessage(start);
  }

  /** One at a time. It always settles, whatever becomes of the worker. */
  ask(ask: Ask): Promise<Outcome> {
    // Seconds are counted one by one, so that time spent asleep in a pocket is not.
    let seconds = 0;
    const watch = setInterval(() => {
      seconds += 1;
      if (seconds > STUCK_SECONDS) this.end("The worker is stuck.");
    }, 1000);
    return new Promise<Outcome>((resolve) => {
      this.settle = resolve;
      this.worker.postMessage(ask, ask.decoded ? [ask.decoded.bitmap] : []);
    }).finally(() => clearInterval(watch));
  }

  end(detail: string): void {
    this.hasEnded = true;
    this.worker.terminate();
    this.settle({ kind: "failure", failure: "crashed", detail });
  }
}
