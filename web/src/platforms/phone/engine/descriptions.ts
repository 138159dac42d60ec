// Every screen but Home waits for the description of its rules. That depends only on the request
// and on the engine's version, so the last few are kept, and the keypad opens before Python has.
import { untracked } from "@preact/signals";
import { saved } from "../../../lib/local-storage";
import type { Incoming, Outgoing } from "../../../lib/platform";
import { pieces } from "./download";

const MOST_KEPT = 3;

const kept = saved<{ key: string; incoming: Incoming }[]>("descriptions", []);

function keyOf({ name, request, language }: Outgoing): string | null {
  if (name !== "house.describe") return null;
  return JSON.stringify([pieces.engine.rules["companion.zip"], language, request]);
}

export function describedBefore(outgoing: Outgoing): Incoming | undefined {
  const key = keyOf(outgoing);
  // An effect that asks must not come to depend on what is kept.
  return untracked(() => kept.value.find((each) => each.key === key)?.incoming);
}

export function keepIfDescription(outgoing: Outgoing, incoming: Incoming): void {
  const key = keyOf(outgoing);
  if (key === null || incoming.status !== 200) return;
  kept.value = [{ key, incoming }, ...kept.value].slice(0, MOST_KEPT);
}
