import { useAnswer } from "../api";
import { table, token } from "../state/table";
import type { Moment, TableEvent } from "./queue";
import { connectionError } from "./receive-table";

/** What events would come to. It is worked out again whenever the table changes. */
export function usePreview(events: TableEvent[] | null, { seen, hand }: Moment) {
  const reachable = connectionError.value === null;
  const request =
    events && token.value && reachable ? { token: token.value, events, seen, hand } : null;
  const { answer, last, error, busy } = useAnswer("tables.preview", request, [
    table.value?.revision,
    reachable,
  ]);
  const offline = !reachable || error?.status === 0;
  return {
    preview: answer,
    /** Stays while the next one comes, so that nothing flickers. Never post from it. */
    shown: busy ? last : answer,
    refusal: offline ? undefined : error,
    /** With the table out of reach, an entry is queued without its amounts. */
    ready: events !== null && (answer !== undefined || offline),
    offline,
  };
}
