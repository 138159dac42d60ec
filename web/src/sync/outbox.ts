// Sends the entries in queue.ts to the table, in order. An entry stays queued until the table
// accepts it or its author cancels it. It keeps one id throughout, so a retry is posted only once.
import { asApiError, call, newId } from "../api/call";
import { t } from "../lib/i18n";
import { recall, remember } from "../lib/local-storage";
import { me } from "../state/player";
import { nameOf, token } from "../state/table";
import { ask, toast } from "../ui";
import {
  dequeue,
  enqueue,
  findQueued,
  isStuck,
  type Moment,
  moment,
  type Queued,
  queueAt,
  type TableEvent,
  updateQueued,
} from "./queue";
import { canAnswerNow, connectionError, receiveTable } from "./receive-table";

export { type EventOf, type Moment, moment, type TableEvent } from "./queue";

const POST_SECONDS = 6;
const DOUBLE_TAP_MS = 350;
const LONGEST_TITLE = 80; // in letters; a longer question goes under a title

/** Returns this phone's random id. The table uses it to spot one win entered on two phones. */
function phoneId(): string {
  const id = recall<string>("phone-id") ?? newId();
  remember("phone-id", id);
  return id;
}

/** Tells the table to undo an entry if it arrived, and to ignore it if it arrives later. */
async function sendWithdrawal(item: Queued): Promise<void> {
  const { token: at, id, by } = item.request;
  const { table } = await call("tables.withdraw", { token: at, id, by }, undefined, POST_SECONDS);
  dequeue(item);
  if (table) await receiveTable(at, table);
}

async function sendEntry(item: Queued): Promise<void> {
  // Marked before it leaves, because the page may be closed before any answer comes.
  updateQueued(item, { inDoubt: true });
  const posted = await call("tables.post", item.request, undefined, POST_SECONDS);
  const { table, question, already, moved_on } = posted;
  await receiveTable(item.request.token, table);
  if (findQueued(item)?.withdrawn) return; // undone meanwhile: its withdrawal is sent next
  if (question) updateQueued(item, { question, inDoubt: false });
  else dequeue(item);
  const notice = already ?? moved_on;
  if (notice) toast(notice);
}

/** Sends until nothing can be sent, or until the table is out of reach. */
async function sendInOrder(at: string): Promise<void> {
  const next = () => queueAt(at).find((item) => item.withdrawn || !isStuck(item));
  for (let item = next(); item; item = next()) {
    try {
      await (item.withdrawn ? sendWithdrawal(item) : sendEntry(item));
    } catch (thrown) {
      const error = asApiError(thrown);
      if (error.status === 0 || error.status === 503) {
        connectionError.value = error;
        return;
      }
      if (item.withdrawn) {
        dequeue(item);
        toast(error.message);
      } else {
        // After an internal error in the service, the entry may have been stored anyway.
        updateQueued(item, { refusal: error.message, inDoubt: error.passing });
      }
    }
  }
}

let sending: Promise<void> = Promise.resolve();

/** Sends one table's queue, after any sending that is under way. */
export function sendQueue(at: string): Promise<void> {
  sending = sending.then(() => sendInOrder(at));
  return sending;
}

/** Sends at once if an answer can come. Otherwise the first poll that is answered sends it. */
async function sendIfPossible(at: string): Promise<void> {
  if (canAnswerNow.value) await sendQueue(at);
}

/** Takes back an entry that the table has not confirmed. */
export async function withdraw(item: Queued): Promise<void> {
  if (!findQueued(item)?.inDoubt) return dequeue(item);
  updateQueued(item, { withdrawn: true });
  await sendIfPossible(item.request.token);
}

/** Sends a stuck entry again, with the answer to its question if it has one. */
export async function resend(item: Queued, answer?: string): Promise<void> {
  const answers = [...(item.request.answers ?? []), ...(answer === undefined ? [] : [answer])];
  const request = { ...item.request, answers };
  updateQueued(item, { request, question: undefined, refusal: undefined });
  await sendQueue(item.request.token);
}

/** "entered" also covers an entry that is still queued. */
export type PostOutcome = "entered" | "refused" | "given up";

/** Shows the table's refusal or question to an author who is still looking. */
async function handlePostResult(made: Queued): Promise<PostOutcome> {
  const item = findQueued(made);
  if (item?.refusal && !item.inDoubt) {
    dequeue(item);
    toast(item.refusal);
    return "refused";
  }
  if (!item?.question) return "entered";
  const { text } = item.question;
  const choice = await ask({
    ...(text.length > LONGEST_TITLE ? { title: t("One question first"), text } : { title: text }),
    choices: item.question.choices.map((each) => ({ value: each, label: each.label })),
  });
  if (!choice) return "entered"; // it stays queued, and the table's screen goes on asking
  if (choice.answer === null) {
    dequeue(item);
    return "given up";
  }
  await resend(item, choice.answer);
  return handlePostResult(item);
}

/** Ignores taps for a moment, while an entry changes what is under the finger. */
export function ignoreTapsBriefly(): void {
  document.body.classList.add("ignoring-taps");
  setTimeout(() => document.body.classList.remove("ignoring-taps"), DOUBLE_TAP_MS);
}

export interface Posting extends Partial<Moment> {
  /** From the preview, so that the amount shown is the amount posted. */
  quote?: string;
  note?: string;
}

/** Queues events for the current table, sends them, and says what became of them. */
export async function postOutcome(
  events: TableEvent | TableEvent[],
  posting: Posting = {},
): Promise<PostOutcome> {
  const at = token.value;
  if (at === null) return "refused";
  const now = moment();
  const request = {
    token: at,
    id: newId(),
    phone: phoneId(),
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
  await sendIfPossible(at);
  return handlePostResult(item);
}

/** As `postOutcome`, and returns true if the entry was taken or is queued. */
export async function post(events: TableEvent | TableEvent[], posting: Posting = {}) {
  return (await postOutcome(events, posting)) === "entered";
}
