// What every part of the hand editor is given.
import type { Description } from "../../api/types.gen";
import type { Arranged } from "../hand-model/arrange";
import type { HandState } from "../hand-model/hand-state";
import type { Camera } from "../hand-photo/use-camera";

export type Tool = "keypad" | "type" | "flowers" | "photo" | "exposed" | { piece: number };

/** A hand, and the means to change it. */
export interface Editing {
  held: HandState;
  rules: Description;
  groups: Arranged[];
  camera: Camera;
  change(held: HandState): void;
  open(tool: Tool | null): void;
}

export type ToolProps = Editing & { close(): void };
