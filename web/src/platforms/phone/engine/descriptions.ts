// Caches the last few descriptions of house rules, so that screens open before Python has started.
// A description depends only on the request and on the engine's version.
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

export function cachedDescription(outgoing: Outgoing): Incoming | undefined {
  const key = keyOf(outgoing);
  // Untracked, or an effect that makes this call would run again whenever the cache changed.
  return untracked(() => kept.value.find((each) => each.key === key)?.incoming);
}

export function cacheIfDescription(outgoing: Outgoing, incoming: Incoming): void {
  const key = keyOf(outgoing);
  if (key === null || incoming.status !== 200) return;
  kept.value = [{ key, incoming }, ...kept.value].slice(0, MOST_KEPT);
}
