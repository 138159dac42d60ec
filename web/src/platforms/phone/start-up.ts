// Decides when the engine and its download start. A night's link needs neither, and a chat app's
// browser must ask first.
import { computed, effect, untracked } from "@preact/signals";
import { trail } from "../../lib/navigation-stack";
import type { Incoming, Outgoing } from "../../lib/platform";
import { route } from "../../lib/router";
import { describeOwnRules, ownRulesError } from "../../state/rules";
import { noteUncaughtErrors } from "./bug-report";
import { isAskedToLeave, LeaveChatApp } from "./chat-app";
import { downloading } from "./engine/download";
import { callEngine, startEngine } from "./engine/transport";
import { offerToInstall } from "./install";
import { keepForOffline } from "./updates";
import { stayAwakeAtTables } from "./wake-lock";
import { warmUpAtATable } from "./warm-up";

/** False on a night's link, and until the address has been read. */
const needsEngine = computed(() => {
  const { token, name } = route.value;
  return trail.value.length > 0 && !(token === null && name === "night");
});

export const takeover = computed(() =>
  needsEngine.value && isAskedToLeave.value ? LeaveChatApp : null,
);

/** Opens a screen that a stopped download left waiting, when the download goes on. */
function retryAfterStoppedDownload(): void {
  const isStopped = computed(() => downloading.value?.stopped !== undefined);
  effect(() => {
    if (!isStopped.value && ownRulesError.peek()) untracked(describeOwnRules);
  });
}

let hasStarted = false;

function startOnce(): void {
  if (hasStarted) return;
  hasStarted = true;
  startEngine();
  keepForOffline();
  retryAfterStoppedDownload();
  warmUpAtATable();
}

/** Resolves at once in an ordinary browser. */
const mayDownload = new Promise<void>((resolve) => {
  effect(() => {
    if (!isAskedToLeave.value) resolve();
  });
});

export async function transport(outgoing: Outgoing): Promise<Incoming> {
  await mayDownload;
  startOnce();
  return callEngine(outgoing);
}

export function start(): void {
  noteUncaughtErrors();
  offerToInstall();
  stayAwakeAtTables();
  effect(() => {
    if (needsEngine.value && !isAskedToLeave.value) untracked(startOnce);
  });
  // The service's tests and the benchmark call the engine through this.
  Object.assign(window, { companion: { transport } });
}
