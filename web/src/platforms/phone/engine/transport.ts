// Takes the page's calls to the engine, in order, and replaces an engine that has crashed.
import { signal } from "@preact/signals";
import { ApiError } from "../../../api/api-error";
import { takeDecoded } from "../../../lib/decode-photo";
import { t } from "../../../lib/i18n";
import type { Incoming, Outgoing } from "../../../lib/platform";
import { describedBefore, keepIfDescription } from "./descriptions";
import { checkAgain, downloading, obtain, obtainEverything } from "./download";
import { type Ask, type Failure, partFor } from "./messages";
import { Runner } from "./runner";

/** Why this browser cannot run the companion, if it cannot. */
export const cannotRun = signal<"address" | "browser" | null>(null);

/** True until the worker has given its first answer. */
export const isStarting = signal(true);

let runner: Runner | undefined;
let lastInLine: Promise<unknown> = Promise.resolve();

function running(): Runner {
  if (!runner || runner.hasEnded) {
    runner = new Runner();
    isStarting.value = true;
  }
  return runner;
}

export function whyNotHere(): string {
  if (cannotRun.value === "address") {
    return t("The companion needs a secure link. Open it from an address that begins with https.");
  }
  return t(
    "This browser cannot run the companion. Open the link in an up-to-date Chrome or Safari, outside private browsing.",
  );
}

export function whyStopped(): string {
  if (downloading.value?.stopped === "full") {
    return t("This phone has no room for the companion. Free some space, and it will carry on.");
  }
  return t("The download has stopped. It carries on when the internet is back.");
}

function refusalFor(failure: Failure): ApiError {
  switch (failure) {
    case "full":
      return new ApiError(
        t("This phone's storage is full, so that was not saved. Free some space, and try again."),
        507,
        "phone.full",
      );
    case "unsaved":
      return new ApiError(t("This phone's storage is not answering. Try again."), 503);
    case "unsupported":
      return new ApiError(whyNotHere(), 501);
    case "fault":
      return new ApiError(t("Something went wrong. Nothing that was saved is lost."), 500);
    default:
      return new ApiError(t("The companion had to restart. Nothing that was saved is lost."), 0);
  }
}

/** The service's own words for this send the reader to a QR code. */
function inThePhonesWords(incoming: Incoming): Incoming {
  const id = "ledger.no_table";
  if (incoming.status !== 404 || (incoming.body as { id?: string }).id !== id) return incoming;
  return { status: 404, body: { id, error: t("That night is not kept on this phone.") } };
}

async function askNow(ask: Ask): Promise<Incoming> {
  const asked = running();
  const outcome = await asked.ask(ask);
  isStarting.value = false;
  if (outcome.kind === "answer") return inThePhonesWords(JSON.parse(outcome.json));
  const { failure, detail } = outcome;
  if (failure === "fault") console.error(detail);
  else console.warn(detail);
  if (["crashed", "incomplete", "unsupported"].includes(failure)) asked.end(detail);
  if (failure === "incomplete") checkAgain();
  if (failure === "unsupported") cannotRun.value = "browser";
  throw refusalFor(failure);
}

export async function transport(outgoing: Outgoing): Promise<Incoming> {
  const { name, request, language, attachment } = outgoing;
  if (cannotRun.value) throw refusalFor("unsupported");
  const known = describedBefore(outgoing);
  if (known) return known;
  // It waits for its download outside the line, so that a photo never holds up a keyed hand.
  await obtain(partFor(name)).catch(() => {
    throw cannotRun.value ? refusalFor("unsupported") : new ApiError(whyStopped(), 0);
  });
  const ask: Ask = { kind: "ask", name, body: JSON.stringify(request), language, attachment };
  ask.decoded = attachment && takeDecoded(attachment);
  const answer = lastInLine.then(() => askNow(ask));
  lastInLine = answer.catch(() => {});
  keepIfDescription(outgoing, await answer);
  return answer;
}

function hasWhatItNeeds(): boolean {
  const needs = ["WebAssembly", "OffscreenCanvas", "DecompressionStream", "caches", "indexedDB"];
  return needs.every((name) => name in window) && "locks" in navigator;
}

export async function startEngine(): Promise<void> {
  if (!isSecureContext) cannotRun.value = "address";
  else if (!hasWhatItNeeds()) cannotRun.value = "browser";
  if (cannotRun.value) return;
  obtainEverything();
  addEventListener("online", obtainEverything);
  // WebKit keeps a page that was left, frozen with whatever transaction its worker had open.
  addEventListener("pagehide", () => runner?.end("The page was left."));
  try {
    await obtain("rules");
    running();
  } catch {
    // A download that stopped goes on by itself. Any other failure is the browser refusing storage.
    if (!downloading.value) cannotRun.value = "browser";
  }
}
