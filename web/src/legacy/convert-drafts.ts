// Moves the drafts that earlier releases left on this phone to today's keys and shapes.
//
// Only main.tsx calls this. A table's drafts are converted when that table has loaded, which is
// before any of its screens is drawn, because some of them name seats or belong to one hand.
import { effect, untracked } from "@preact/signals";
import { currentTableContext, type TableContext } from "../features/hand-model/table-context";
import { draftKey, type StoredDraft } from "../features/hand-model/use-draft";
import { recall, remember } from "../lib/local-storage";
import { addressOf } from "../lib/router";
import { me } from "../state/player";
import { rulesIfKnown } from "../state/rules";
import { table, token } from "../state/table";
import { moment } from "../sync/queue";
import * as first from "./drafts-0.1";
import * as second from "./drafts-0.2";

/** Gives a stored value, and removes it. */
function take<Value>(key: string): Value | null {
  const value = recall<Value>(key);
  if (value !== null) remember(key, null);
  return value;
}

/** Stores a draft as the current one. One that is there already can still be brought back. */
function store<Draft>(key: string, draft: Draft, openAt: string | null): void {
  const before = recall<StoredDraft<Draft>>(key);
  remember(key, { current: draft, openAt, earlier: before?.current ?? before?.earlier ?? null });
}

function convertFirstRelease(at: string | null, context: TableContext): void {
  const win = take<first.OldDraft>(`draft:${at}:win`);
  const tie = take<first.OldDraft>(`draft:${at}:tie`);
  const hand = table.value?.hand;
  if (win && win.hand === hand) {
    store(draftKey(at, "win"), first.winFrom(win, context), win.ticks && addressOf(at, "win"));
  }
  if (tie && tie.hand === hand) store(draftKey(at, "tie"), first.tieFrom(tie, context), null);
}

/** The lines of the entries that release 0.2 holds a correction of, under that name. */
function linesBeingCorrected(at: string | null, name: string): string[] {
  const prefix = `v1:draft:${at}:${name}:`;
  try {
    const endings = Object.keys(localStorage).filter((key) => key.startsWith(prefix));
    return endings.map((key) => key.slice(prefix.length)).filter((line) => /^\d+$/.test(line));
  } catch {
    return []; // storage is refused, so it holds none
  }
}

/** Converts a screen's draft, the one before it, and those that correct an entry. */
function convertNamed<Old, Draft>(
  at: string | null,
  names: { old: string; today: string; route: string },
  convert: (old: Old) => Draft,
): void {
  for (const correct of [undefined, ...linesBeingCorrected(at, names.old)]) {
    const oldKey = [`draft:${at}:${names.old}`, ...(correct ? [correct] : [])].join(":");
    const openAt = correct ? addressOf(at, names.route, { correct }) : null;
    for (const old of [take<Old>(`${oldKey}:earlier`), take<Old>(oldKey)]) {
      if (old) store(draftKey(at, names.today, correct), convert(old), openAt);
    }
  }
}

function convertTicks(at: string, context: TableContext): void {
  const ticks = recall<second.OldTicks>("draft:win");
  const [address = "", hand] = ticks?.about.split(" ") ?? [];
  if (!ticks || !address.startsWith(addressOf(at, "win"))) return;
  remember("draft:win", null);
  if (Number(hand) !== moment().hand) return;
  const params = new URLSearchParams(address.split("?")[1]);
  const line = params.get("correct") ?? params.get("beside") ?? undefined;
  store(draftKey(at, "win", line), second.winFromTicks(ticks, context), address);
}

function convertSecondRelease(at: string | null, context: TableContext): void {
  convertNamed(at, { old: "hand", today: "win", route: "hand" }, second.winFromHand);
  convertNamed(at, { old: "tied", today: "tie", route: "tie" }, second.tieFrom);
  if (at) convertTicks(at, context);
  // On a shared phone these tiles are some other player's, and must not be shown.
  const help = take<second.OldHandDraft>(`draft:${at}:help`);
  if (help && typeof me.value === "number") {
    store(draftKey(at, "help", me.value), second.winFromHand(help), null);
  }
}

/** Converts the drafts of each table as it is opened, and those made away from any. */
export function convertEarlierDrafts(): () => void {
  const done = new Set<string | null>();
  return effect(() => {
    const at = token.value;
    const isLoaded = rulesIfKnown.value !== null && (at === null || table.value !== null);
    if (!isLoaded || done.has(at)) return;
    done.add(at);
    untracked(() => {
      const context = currentTableContext();
      for (const convert of [convertFirstRelease, convertSecondRelease]) {
        try {
          convert(at, context);
        } catch (error) {
          // A damaged draft holds no money, and must not keep its table from opening.
          console.warn("An unfinished entry from an earlier version could not be read.", error);
        }
      }
    });
  });
}
