// Writes what a bug report needs: versions, timings and the last error. It holds no name or amount.
import { inChatApp } from "../../lib/chat-app";
import { language } from "../../lib/i18n";
import { lastError, noteError } from "../../lib/last-error";
import { hasEngine } from "./engine/download";
import { isInstalled, isPersistent } from "./install";
import { runtimeVersions, version } from "./release";
import { timings } from "./timings";
import { hasScreens } from "./updates";
import { deviceGigabytes } from "./warm-up";

export function noteUncaughtErrors(): void {
  addEventListener("error", (event) => noteError("page", event.error));
  addEventListener("unhandledrejection", (event) => noteError("page", event.reason));
}

const yesOrNo = (fact: boolean) => (fact ? "yes" : "no");

function timingLines(): string[] {
  return [...timings].map(([name, { first, latest, count }]) => {
    if (count === 1) return `  ${name}: ${first} ms`;
    return `  ${name}: first ${first} ms, latest ${latest} ms, ${count} times`;
  });
}

function errorLines(): string[] {
  if (!lastError.value) return ["Last error: none"];
  const { at, during, name, places } = lastError.value;
  return [`Last error: ${name} (${during}) at ${at}`, ...places.map((place) => `  ${place}`)];
}

/** In English in every language, since it is for whoever maintains the app. */
export function bugReport(): string {
  return [
    `Mahjong Table Companion ${version}`,
    `Runs on: ${runtimeVersions}`,
    `Browser: ${navigator.userAgent}`,
    `Screen: ${innerWidth} x ${innerHeight}. Language: ${language.value}`,
    `Memory: ${deviceGigabytes ?? "unknown"} GB. Cores: ${navigator.hardwareConcurrency}`,
    `Installed: ${yesOrNo(isInstalled.value)}. In a chat app: ${yesOrNo(inChatApp !== null)}`,
    `Works offline: ${yesOrNo(hasEngine.value && hasScreens.value)}`,
    `Storage is persistent: ${yesOrNo(isPersistent.value)}`,
    "Timings:",
    ...timingLines(),
    ...errorLines(),
  ].join("\n");
}
