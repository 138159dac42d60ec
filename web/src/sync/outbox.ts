// Sends entries. Each stays queued until the table takes it or its author gives it up, and its id
// makes a retry post once.
import { asApiError, call, newId } from "../api/call";
import { me } from "../state/player";
import { nameOf, token } from "../state/table";
import { ask, toast } from "../ui";
import {
  amend,
  asQueued,
  dequeue,
  enqueue,
  type Moment,
  moment,
  type Queued,
  queueAt,
  type TableEvent,
} from "./queue";
import { accept, connectionError } from "./receive-table";

export { type EventOf, type Moment, moment, type TableEvent } from "./queue";

const POST_SECONDS = 6;
const DOUBLE_TAP_MS = 350;

async function send(item: Queued): Promise<void> {
  const { token: at, id, by } = item.request;
  if (item.withdrawn) {
    const { table } = await call("tables.withdraw", { token: at, id, by }, undefined, POST_SECONDS);
    dequeue(item);
    if (table) await accept(at, table);
    return;
  }
  amend(item, { inDoubt: true });
  const { table, question } = await call("tables.post", item.request, undefined, POST_SECONDS);
  await accept(at, table);
  if (asQueued(item)?.withdrawn) return; // undone on its way: the next round tells the table
  if (question) amend(item, { question, inDoubt: false });
  else dequeue(item);
}

async function sendInOrder(at: string): Promise<void> {
  const next = () => queueAt(at).find((item) => item.withdrawn || !(item.question || item.refusal));
  for (let item = next(); item; item = next()) {
    try {
      await send(item);
    } catch (error) {
      const refusal = asApiError(error);
      if (refusal.status === 0 || refusal.status === 503) {
        connectionError.value = refusal;
        return;
      }
      if (item.withdrawn) {
        dequeue(item);
        toast(refusal.message);
      } else amend(item, { refusal: refusal.message, inDoubt: refusal.passing });
    }
  }
}

let sending: Promise<void> = Promise.resolve();

export function sendQueue(at: string): Promise<void> {
  sending = sending.then(() => sendInOrder(at));
  return sending;
}

/** Takes back an entry that the table has not confirmed. */
export async function withdraw(item: Queued): Promise<void> {
  if (!asQueued(item)?.inDoubt) return dequeue(item);
  amend(item, { withdrawn: true });
  if (!connectionError.value) await sendQueue(item.request.token);
}

/** Sends it again, with the answer to its question if it has one. */
export async function resend(item: Queued, answer?: string): Promise<void> {
  const answers = [...(item.request.answers ?? []), ...(answer === undefined ? [] : [answer])];
  amend(item, { request: { ...item.request, answers }, question: undefined, refusal: undefined });
  await sendQueue(item.request.token);
}

/** Deals with what the table said to an entry whose author is still looking. */
async function handlePostResult(made: Queued): Promise<boolean> {
  const item = asQueued(made);
  if (item?.refusal && !item.inDoubt) {
    dequeue(item);
    toast(item.refusal);
    return false;
  }
  if (!item?.question) return true;
  const choice = await ask({
    title: item.question.text,
    choices: item.question.choices.map((each) => ({ value: each, label: each.label })),
  });
  if (!choice) return true; // it stays queued, and the table's screen goes on asking
  if (choice.answer === null) {
    dequeue(item);
    return false;
  }
  await resend(item, choice.answer);
  return handlePostResult(item);
}

/** An entry changes the screen, so the second half of a double tap would land on something else. */
export function ignoreTapsBriefly(): void {
  document.body.classList.add("settling");
  setTimeout(() => document.body.classList.remove("settling"), DOUBLE_TAP_MS);
}

export interface Posting extends Partial<Moment> {
  /** From the preview, so that the amount shown is the amount posted. */
  quote?: string;
  note?: string;
}

/** Gives true if the entry was taken or is queued, and false if it was refused or given up. */
export async function post(events: TableEvent | TableEvent[], posting: Posting = {}) {
  const at = token.value;
  if (at === null) return false;
  const now = moment();
  const request = {
    token: at,
    id: newId(),
    by: typeof me.value === "number" ? nameOf(me.value) : "",
    events: Array.isArray(events) ? events : [events],
    seen: posting.seen ?? now.seen,
    hand: posting.hand ?? now.hand,
    quote: posting.quote,
    note: posting.note,
  };
  const item = { request, madeAt: Date.now() };
  enqueue(item);
  ignoreTapsBriefly();
  // While the table is out of reach, the poll that finds it again sends the queue.
  if (!connectionError.value) await sendQueue(at);
  return handlePostResult(item);
}
