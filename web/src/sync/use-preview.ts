// A hook that asks the table what an entry would pay, without posting it.
import { useAnswer } from "../api";
import { table, token } from "../state/table";
import type { Moment, TableEvent } from "./queue";
import { canAnswerNow, connectionError } from "./receive-table";

/** Asks what these events would pay, and asks again whenever the table changes. */
export function usePreview(events: TableEvent[] | null, { seen, hand }: Moment) {
  const reachable = connectionError.value === null;
  const request =
    events && token.value && reachable ? { token: token.value, events, seen, hand } : null;
  const { answer, last, error, busy } = useAnswer("tables.preview", request, [
    table.value?.revision,
    reachable,
  ]);
  const offline = !canAnswerNow.value || error?.status === 0;
  return {
    preview: answer,
    /** The last preview, kept while the next loads to avoid flicker. Never post from it. */
    shown: busy ? last : answer,
    refusal: offline ? undefined : error,
    /** While no answer can come, an entry is queued without its amounts. */
    ready: events !== null && (answer !== undefined || offline),
    offline,
  };
}
