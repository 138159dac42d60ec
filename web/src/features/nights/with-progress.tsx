// Shows a progress bar for as long as some work takes.
import { signal } from "@preact/signals";
import { Progress, prompt, Sheet } from "../../ui";

export interface Work {
  /** Moves the bar. `fraction` goes from 0 to 1. */
  report(label: string, fraction: number): void;
  /** The player closed the sheet or went back, so work in steps should stop. */
  cancelled: boolean;
}

/** Returns what `run` returns, or undefined if the player cancelled it. */
export async function withProgress<Value>(
  title: string,
  run: (work: Work) => Promise<Value>,
): Promise<Value | undefined> {
  const bar = signal<{ label: string; fraction?: number }>({ label: "" });
  const work: Work = {
    cancelled: false,
    report(label, fraction) {
      bar.value = { label, fraction };
    },
  };
  const finished = signal(false);
  prompt<true>(function Working(done) {
    if (finished.value) {
      queueMicrotask(() => done(true));
      return null;
    }
    return (
      <Sheet title={title} onClose={() => done()}>
        <Progress label={bar.value.label || title} fraction={bar.value.fraction} />
      </Sheet>
    );
  }).then((ranToItsEnd) => {
    work.cancelled = !ranToItsEnd;
  });
  try {
    const value = await run(work);
    return work.cancelled ? undefined : value;
  } finally {
    finished.value = true;
  }
}
