// The entries that this phone has made and the table has not yet taken. They are kept in local
// storage, one list for each table, so they survive a reload. outbox.ts sends them.
import { computed } from "@preact/signals";
import type { RequestOf } from "../api/call";
import type { Posted } from "../api/types.gen";
import { recall, remember } from "../lib/local-storage";
import { table, token } from "../state/table";

export type TableEvent = RequestOf<"tables.post">["events"][number];
export type EventOf<Kind> = Extract<TableEvent, { kind: Kind }>;

/** One tap's request, and how far it has got. This is a stored format: only add to it. */
export interface Queued {
  request: RequestOf<"tables.post">;
  madeAt: number;
  /** It was sent and no answer came, so the table may have it already. */
  inDoubt?: boolean;
  /** Its author undid it while it was in doubt, and the table has yet to be told. */
  withdrawn?: boolean;
  /** What the table asked before it would take the entry. */
  question?: NonNullable<Posted["question"]>;
  /** Why the table would not take it. */
  refusal?: string;
}

/** Whether it waits for its author to answer or retry. Later entries are sent meanwhile. */
export const isStuck = (item: Queued) => Boolean(item.question || item.refusal);

/** One table's queue, the oldest entry first. */
export function queueAt(at: string | null): Queued[] {
  return recall<Queued[]>(`queue:${at}`) ?? [];
}

function store(at: string, items: Queued[]): void {
  remember(`queue:${at}`, items.length > 0 ? items : null);
}

export function enqueue(item: Queued): void {
  store(item.request.token, [...queueAt(item.request.token), item]);
}

/** Returns the item as it is now, or undefined if it has left the queue. */
export function findQueued({ request }: Queued): Queued | undefined {
  return queueAt(request.token).find((other) => other.request.id === request.id);
}

export function updateQueued({ request }: Queued, change: Partial<Queued>): void {
  const updated = (other: Queued) =>
    other.request.id === request.id ? { ...other, ...change } : other;
  store(request.token, queueAt(request.token).map(updated));
}

export function dequeue({ request }: Queued): void {
  const others = queueAt(request.token).filter((other) => other.request.id !== request.id);
  store(request.token, others);
}

/** The current table's entries that the player should see as waiting. */
export const queued = computed(() => queueAt(token.value).filter((item) => !item.withdrawn));

function endsItsHand({ request, refusal }: Queued): boolean {
  return !refusal && request.events.some(({ kind }) => ["win", "tie", "draw"].includes(kind));
}

/** The number of the hand being played. A hand whose end is still queued counts as over. */
export const handNow = computed(() => {
  const after = queued.value.filter(endsItsHand).map((item) => item.request.hand + 1);
  return Math.max(table.value?.hand ?? 1, ...after);
});

/** The revision and the hand on the author's screen when they began an entry. */
export interface Moment {
  seen: number;
  hand: number;
}

export function moment(): Moment {
  return { seen: table.value?.revision ?? 0, hand: handNow.value };
}
