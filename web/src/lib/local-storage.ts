// Stores values in localStorage. If the browser refuses, they are kept in memory until a reload.
import { type Signal, signal } from "@preact/signals";

const PREFIX = "v1:";
const signals = new Map<string, Signal<unknown>>();

function read(key: string): unknown {
  try {
    return JSON.parse(localStorage.getItem(PREFIX + key) ?? "null");
  } catch {
    return null;
  }
}

function write(key: string, value: unknown): boolean {
  try {
    if (value === null) localStorage.removeItem(PREFIX + key);
    else localStorage.setItem(PREFIX + key, JSON.stringify(value));
    return true;
  } catch {
    return false;
  }
}

/** Frees storage by dropping drafts, which hold photos and matter less than an unsent entry. */
function makeRoom(): void {
  try {
    for (const name of Object.keys(localStorage)) {
      if (name.startsWith(`${PREFIX}draft`)) localStorage.removeItem(name);
    }
  } catch {
    // Storage is refused altogether.
  }
}

function signalOf(key: string): Signal<unknown> {
  const known = signals.get(key) ?? signal(read(key));
  signals.set(key, known);
  return known;
}

/** Returns a stored value. Read in a component or a computed value, it is watched like a signal. */
export function recall<T>(key: string): T | null {
  return signalOf(key).value as T | null;
}

/** Stores a value. Null removes it. */
export function remember(key: string, value: unknown): void {
  if (!write(key, value)) {
    makeRoom();
    write(key, value);
  }
  signalOf(key).value = value;
}

/** Writes back what this page remembers, after the browser has cleared the site's data under it. */
export function rewriteAll(): void {
  for (const [key, known] of signals) {
    if (known.peek() !== null) write(key, known.peek());
  }
}

export interface Saved<T> {
  value: T;
}

export function saved<T>(key: string, initial: T): Saved<T> {
  return {
    get value() {
      return recall<T>(key) ?? initial;
    },
    set value(next: T) {
      remember(key, next);
    },
  };
}

// Two tabs share one store, so neither may write back a list that the other has changed.
addEventListener("storage", (event) => {
  const key = event.key?.slice(PREFIX.length) ?? "";
  const known = signals.get(key);
  if (known) known.value = read(key);
});
