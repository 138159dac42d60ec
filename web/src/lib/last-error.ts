// Remembers the last error for a bug report: its kind and where in the code it arose.
// Its message is left out, since that may quote a player's name or an amount.
import { saved } from "./local-storage";

const MOST_PLACES = 8;
// A line of a script in the app's own folder, or of a Python traceback.
const PLACE = /static\/[\w.-]+\.js:\d+:\d+|^ {2}File "[\w./<> ]+", line \d+/gm;

export interface LastError {
  at: string;
  /** What the app was doing, such as the name of a call. */
  during: string;
  name: string;
  places: string[];
}

export const lastError = saved<LastError | null>("last-error", null);

export function noteError(during: string, error: unknown): void {
  const { name, stack } = (error ?? {}) as { name?: unknown; stack?: unknown };
  const places = String(stack ?? "").match(PLACE) ?? [];
  lastError.value = {
    at: new Date().toISOString(),
    during,
    name: typeof stack === "string" || error instanceof Error ? String(name) : "unknown",
    places: places.slice(-MOST_PLACES).map((place) => place.trim()),
  };
}
