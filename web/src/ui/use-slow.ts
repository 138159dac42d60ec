import { useEffect, useState } from "preact/hooks";

const BLINK_MS = 250;

/** Whether work has gone on for longer than a blink, so that its old result should give way. */
export function useSlow(busy: boolean): boolean {
  const [slow, setSlow] = useState(false);
  useEffect(() => {
    if (!busy) return setSlow(false);
    const timer = setTimeout(() => setSlow(true), BLINK_MS);
    return () => clearTimeout(timer);
  }, [busy]);
  return busy && slow;
}
