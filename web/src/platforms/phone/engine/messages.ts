// What the page and the engine's worker say to each other. The page asks one thing at a time.
import type { Decoded } from "../../../lib/decode-photo";
import type { Engine, Part } from "./chunks";

export interface Start {
  kind: "start";
  engine: Engine;
  folder: string;
  /** The worker holds this lock for as long as it lives, so the page learns of its death. */
  lifeLock: string;
}

export interface Ask {
  kind: "ask";
  name: string;
  body: string;
  language: string;
  attachment?: Blob;
  /** The attachment as the page has already decoded it. */
  decoded?: Decoded;
}

/** The worker is sound after "full", "unsaved" and "fault", and is replaced after the others. */
export type Failure = "full" | "unsaved" | "fault" | "crashed" | "incomplete" | "unsupported";

export type Told =
  | { kind: "alive" }
  | { kind: "answer"; json: string }
  | { kind: "failure"; failure: Failure; detail: string };

/** These calls import numpy. A backup holds tile sets, which are checked as they come in. */
export function partFor(call: string): Part {
  return /^(photos\.|tile_sets\.|backup\.restore$)/.test(call) ? "photos" : "rules";
}
