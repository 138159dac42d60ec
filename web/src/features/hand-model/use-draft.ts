// A draft survives a reload and going home. One that is replaced can be brought back.
import { useState } from "preact/hooks";
import { recall, remember } from "../../lib/local-storage";
import { token } from "../../state/table";
import { moment } from "../../sync/outbox";
import type { TableContext } from "./table-context";

interface Dated {
  /** The table as its author saw it on beginning. */
  moment: { hand: number } | null;
}

export interface Drafting<Draft> {
  draft: Draft;
  set(change: Partial<Draft>): void;
  /** Starts another, and keeps this one if `keep`. */
  begin(next: Draft, keep: boolean): void;
  bringBack: (() => void) | null;
  forget(): void;
}

export function draftKey(name: string, place: TableContext): string {
  return `draft:${token.value}:${name}${place.corrects ? `:${place.corrects.line}` : ""}`;
}

/** `released` gives a draft that the last release's page left, if there is one. */
export function useDraft<Draft extends Dated>(
  key: string,
  blank: () => Draft,
  released: () => Draft | null = () => null,
): Drafting<Draft> {
  const earlierKey = `${key}:earlier`;
  // A draft from a hand that has since ended is not this hand's. One that is open stays open.
  const [fresh] = useState(() => {
    for (const each of [key, earlierKey]) {
      const begun = recall<Draft>(each)?.moment;
      if (begun && begun.hand !== moment().hand) remember(each, null);
    }
    const old = released();
    if (old) remember(key, old);
    return blank();
  });
  const now = () => recall<Draft>(key) ?? fresh;

  function begin(next: Draft, keep: boolean): void {
    if (keep) remember(earlierKey, now());
    remember(key, next);
  }

  const earlier = recall<Draft>(earlierKey);
  return {
    draft: now(),
    set: (change) => remember(key, { ...now(), ...change }),
    begin,
    bringBack: earlier && (() => begin(earlier, true)),
    forget() {
      remember(key, null);
      remember(earlierKey, null);
    },
  };
}
