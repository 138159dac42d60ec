// The entries that this phone has made and the table has not yet taken. They survive a reload.
import { computed } from "@preact/signals";
import type { RequestOf } from "../api/call";
import type { Posted } from "../api/types.gen";
import { recall, remember } from "../lib/local-storage";
import { table, token } from "../state/table";

export type TableEvent = RequestOf<"tables.post">["events"][number];
export type EventOf<Kind> = Extract<TableEvent, { kind: Kind }>;

export interface Queued {
  request: RequestOf<"tables.post">;
  madeAt: number;
  /** It was sent, and no answer came: the table may have it. */
  inDoubt?: boolean;
  /** It was undone while in doubt, and the table has yet to be told. */
  withdrawn?: boolean;
  // With either of these it waits for its author, and the entries behind it go past.
  question?: NonNullable<Posted["question"]>;
  refusal?: string;
}

export function queueAt(at: string | null): Queued[] {
  return recall<Queued[]>(`queue:${at}`) ?? [];
}

function keep(at: string, items: Queued[]): void {
  remember(`queue:${at}`, items.length > 0 ? items : null);
}

export function enqueue(item: Queued): void {
  keep(item.request.token, [...queueAt(item.request.token), item]);
}

/** The item as it is now, if it is still queued. */
export function asQueued({ request }: Queued): Queued | undefined {
  return queueAt(request.token).find((other) => other.request.id === request.id);
}

export function amend({ request }: Queued, change: Partial<Queued>): void {
  const amended = (other: Queued) =>
    other.request.id === request.id ? { ...other, ...change } : other;
  keep(request.token, queueAt(request.token).map(amended));
}

export function dequeue({ request }: Queued): void {
  const others = queueAt(request.token).filter((other) => other.request.id !== request.id);
  keep(request.token, others);
}

export const queued = computed(() => queueAt(token.value).filter((item) => !item.withdrawn));

function endsItsHand({ request, refusal }: Queued): boolean {
  return !refusal && request.events.some(({ kind }) => ["win", "tie", "draw"].includes(kind));
}

/** The hand being played. A hand whose end is still queued here is over, as far as we know. */
export const handNow = computed(() => {
  const after = queued.value.filter(endsItsHand).map((item) => item.request.hand + 1);
  return Math.max(table.value?.hand ?? 1, ...after);
});

/** What the author of an entry has in front of them when they begin it. */
export interface Moment {
  seen: number;
  hand: number;
}

export function moment(): Moment {
  return { seen: table.value?.revision ?? 0, hand: handNow.value };
}
