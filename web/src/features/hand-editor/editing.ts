// The `Editing` object that every part of the hand editor takes: a hand, and ways to change it.
import type { Description, Group } from "../../api/types.gen";
import { type Arranged, arranged } from "../hand-model/arrange";
import { type HandState, withNewPhoto } from "../hand-model/hand-state";
import { readPhoto } from "../hand-photo/read-photo";
import type { Camera, PhotoWork } from "../hand-photo/use-camera";

/** A sheet that changes the hand. `piece` is the id of the tile whose sheet it is. */
export type Tool = "keypad" | "type" | "flowers" | "photo" | "exposed" | { piece: number };

/** A hand, and the means to change it. */
export interface Editing {
  hand: HandState;
  rules: Description;
  groups: Arranged[];
  camera: Camera;
  change(hand: HandState): void;
  open(tool: Tool | null): void;
  /** Reads a photo of the hand, whose tiles take the place of these. */
  read: PhotoWork;
}

export type ToolProps = Editing & { close(): void };

/** Completes an `Editing`. `layout` is the referee's newest grouping of the hand. */
export function editingOf(parts: Omit<Editing, "groups" | "read">, layout?: Group[]): Editing {
  const { hand, rules, change, open } = parts;
  const read: PhotoWork = async (photo, cancelled) => {
    const seen = await readPhoto(photo, rules, "hand");
    if (cancelled.aborted) return;
    open(null);
    change(withNewPhoto(hand, seen));
  };
  return { ...parts, groups: arranged(hand, rules, layout), read };
}
