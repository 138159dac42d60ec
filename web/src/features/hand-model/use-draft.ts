// Keeps a screen's draft on this phone, so that it survives a reload and can be brought back.
import { useEffect, useState } from "preact/hooks";
import { recall, remember } from "../../lib/local-storage";
import { trail } from "../../lib/navigation-stack";
import { address } from "../../lib/router";
import { type Moment, moment } from "../../sync/outbox";

interface Dated {
  /** The table as the draft's author saw it on beginning. Null away from a table. */
  moment: Moment | null;
}

/** What is stored under a draft's key. */
export interface StoredDraft<Draft> {
  current: Draft | null;
  /** The address of the screen that has `current` open. Null once that screen was left. */
  openAt: string | null;
  /** The last draft that was replaced, if it was worth keeping. */
  earlier: Draft | null;
}

export interface Drafting<Draft> {
  draft: Draft;
  set(change: Partial<Draft>): void;
  /** Starts another draft. This one can be brought back, if it is worth keeping. */
  begin(next: Draft): void;
  /** Null if there is no earlier draft. */
  bringBack: (() => void) | null;
  forget(): void;
}

interface Options<Draft> {
  key: string;
  /** What the screen starts from, unless it goes on with a stored draft. */
  first(): Draft;
  /** Whether a draft holds work that outlasts its screen, such as tiles. */
  isWorthKeeping(draft: Draft): boolean;
  /** When to go on with a stored draft. "if open" is after a reload, or on coming back to it. */
  resumes: "always" | "if open" | "never";
  /** Whether it corrects an earlier hand, and so does not end with the one being played. */
  isOfPastHand?: boolean;
}

/** A draft's storage key. `which` is the line that is corrected, or the person whose hand it is. */
export function draftKey(token: string | null, name: string, which?: number | string): string {
  return ["drafts", String(token), name, ...(which === undefined ? [] : [which])].join(":");
}

/** What is stored once a screen has opened. A draft of a hand that has since ended is dropped. */
function opened<Draft extends Dated>(options: Options<Draft>): StoredDraft<Draft> {
  const stored = recall<StoredDraft<Draft>>(options.key);
  const hasEnded = ({ moment: began }: Draft) =>
    !options.isOfPastHand && began !== null && began.hand !== moment().hand;
  const ofThisHand = (draft?: Draft | null) => (draft && !hasEnded(draft) ? draft : null);
  const [current, earlier] = [ofThisHand(stored?.current), ofThisHand(stored?.earlier)];
  const openAt = address.value;
  const isOpen = stored?.openAt === openAt;
  const resumes = options.resumes === "always" || (options.resumes === "if open" && isOpen);
  if (current && resumes) return { current, openAt, earlier };
  const replaced = current && options.isWorthKeeping(current) ? current : earlier;
  return { current: options.first(), openAt, earlier: replaced };
}

/** Opens the stored draft or a new one, and stores every change to it. */
export function useDraft<Draft extends Dated>(options: Options<Draft>): Drafting<Draft> {
  const { key, isWorthKeeping } = options;
  const [atOpening] = useState(() => {
    const stored = opened(options);
    remember(key, stored);
    return stored;
  });
  const stored = () => recall<StoredDraft<Draft>>(key);
  const current = () => stored()?.current ?? (atOpening.current as Draft);
  const earlier = stored()?.earlier ?? null;

  function store(draft: Draft, before: Draft | null): void {
    remember(key, { current: draft, openAt: atOpening.openAt, earlier: before });
  }

  function begin(next: Draft): void {
    store(next, isWorthKeeping(current()) ? current() : (stored()?.earlier ?? null));
  }

  function markClosed(): void {
    const last = stored();
    // A screen that led on to another is returned to. The next screen may also have the draft now.
    if (!last || last.openAt !== atOpening.openAt || trail.value.includes(last.openAt ?? ""))
      return;
    const kept = last.current && isWorthKeeping(last.current) ? last.current : null;
    remember(key, kept || last.earlier ? { ...last, current: kept, openAt: null } : null);
  }
  useEffect(() => markClosed, []);

  return {
    draft: current(),
    set: (change) => store({ ...current(), ...change }, stored()?.earlier ?? null),
    begin,
    bringBack: earlier && (() => store(earlier, isWorthKeeping(current()) ? current() : null)),
    forget: () => remember(key, null),
  };
}
