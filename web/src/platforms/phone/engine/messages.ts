// The messages between the page and the engine's worker. The page sends one job at a time.
import type { Decoded } from "../../../lib/decode-photo";
import type { Engine, Part } from "./pieces";

export interface Start {
  kind: "start";
  engine: Engine;
  folder: string;
  /** The worker holds this lock for as long as it runs, so that the page notices if it dies. */
  lifeLock: string;
  /** The page's `navigator.maxTouchPoints`, which a worker lacks. */
  maxTouchPoints: number;
  mayUseSnapshot: boolean;
}

/** A call to the service. */
export interface Call {
  kind: "call";
  name: string;
  body: string;
  language: string;
  attachment?: Blob;
  /** The attachment as the page has already decoded it. */
  decoded?: Decoded;
}

/** The steps of loading the photo reader. Other calls can be answered between any two. */
export const READER_STEPS = ["numpy", "reader", "models"] as const;

export interface LoadStep {
  kind: "load";
  name: (typeof READER_STEPS)[number];
}

export type Job = Call | LoadStep;

export type Failure =
  | "full" // the storage has no room
  | "unsaved" // a write failed, and may work next time
  | "store-lost" // the storage cannot be read, even on a new connection
  | "fault" // Python raised an exception
  | "no-photos" // the models cannot run in this browser, or give wrong answers
  | "needs-numpy" // the call imported numpy before that was loaded, and wrote nothing
  | "crashed"
  | "incomplete" // a piece of the engine is gone from the cache
  | "unsupported"; // Python cannot run in this browser

/** The failures after which the worker is of no more use. */
export const FATAL: Failure[] = ["crashed", "incomplete", "unsupported"];

export type Outcome =
  | { kind: "answer"; json: string }
  | { kind: "failure"; failure: Failure; errorName: string; detail: string };

export type FromWorker = { kind: "alive" } | { kind: "started"; fromSnapshot: boolean } | Outcome;

/**
 * Which part of the download a call needs first. A backup's step may meet a tile set, and cannot be
 * run again with numpy as other calls can: a failure drops the restore that is under way.
 */
export function partFor(call: string): Part {
  return /^(photos\.|tile_sets\.|backup\.step$)/.test(call) ? "photos" : "rules";
}
