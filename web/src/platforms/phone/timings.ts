// Records how long the engine's jobs took, for a bug report.

interface Timing {
  first: number;
  latest: number;
  count: number;
}

/** Milliseconds, by the job's name, since the page was opened. */
export const timings = new Map<string, Timing>();

/** Records a job that ends now. `began` is a reading of `performance.now()`. */
export function noteTiming(name: string, began: number): void {
  const latest = Math.round(performance.now() - began);
  const before = timings.get(name);
  timings.set(name, { first: before?.first ?? latest, latest, count: (before?.count ?? 0) + 1 });
}
