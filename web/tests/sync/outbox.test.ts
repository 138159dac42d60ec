import { beforeEach, expect, test, vi } from "vitest";
import { table } from "../../src/state/table";
import { post, postOutcome, resend, type TableEvent, withdraw } from "../../src/sync/outbox";
import { poll } from "../../src/sync/polling";
import { handNow, type Queued, queueAt, queued } from "../../src/sync/queue";
import { connectionError, receiveTable } from "../../src/sync/receive-table";
import { ask, toast } from "../../src/ui";
import { FakeTable } from "./fake-table";

vi.mock("../../src/ui", () => ({ ask: vi.fn(), toast: vi.fn() }));

const kong = (player: number): TableEvent => ({ kind: "declared", player, what: "kong" });
const WIN: TableEvent = { kind: "win", winner: 0, discarder: 1, ambitions: [] };
const YES = { label: "Another", answer: "another:2" };
const NO = { label: "The same", answer: null };
const QUESTION = { text: "Already entered", line: 2, choices: [YES, NO] };

let fake: FakeTable;
const firstQueued = () => queueAt(fake.token)[0] as Queued;
const takenEvents = () => fake.taken.flatMap(({ events }) => events);

async function reconnect(): Promise<void> {
  fake.line = "up";
  await poll();
}

function questionTheFirstPlayersKong(): void {
  fake.object = ({ events: [event], answers = [] }) =>
    event?.kind === "declared" && event.player === 0 && !answers.includes(YES.answer)
      ? QUESTION
      : undefined;
}

beforeEach(async () => {
  vi.resetAllMocks();
  fake = new FakeTable();
  await poll();
});

test("an entry that is taken leaves the queue, and its answer is shown", async () => {
  expect(await post(kong(0))).toBe(true);
  expect(fake.taken).toMatchObject([{ events: [kong(0)], seen: 1, hand: 1 }]);
  expect([queued.value, table.value?.revision]).toEqual([[], 2]);
});

test("entries made out of reach are stored, and sent in order with their hands", async () => {
  fake.line = "down";
  for (const event of [kong(0), WIN, kong(1)]) expect(await post(event)).toBe(true);
  expect([connectionError.value?.status, handNow.value]).toEqual([0, 2]);
  expect(JSON.parse(localStorage[`v1:queue:${fake.token}`])).toHaveLength(3);
  await reconnect();
  expect(takenEvents()).toEqual([kong(0), WIN, kong(1)]);
  expect(fake.taken.map(({ hand }) => hand)).toEqual([1, 1, 2]);
  expect(localStorage.getItem(`v1:queue:${fake.token}`)).toBeNull();
});

test("an entry whose answer was lost is sent again under the same id", async () => {
  fake.line = "mute";
  await post(kong(0));
  expect(firstQueued().inDoubt).toBe(true);
  await reconnect();
  expect([takenEvents(), queued.value]).toEqual([[kong(0)], []]);
});

test("undoing an entry that never left tells the table nothing", async () => {
  fake.line = "down";
  await poll();
  await post(kong(0));
  await withdraw(firstQueued());
  await reconnect();
  expect([fake.taken, fake.withdrawn]).toEqual([[], []]);
});

test("undoing an entry that may have arrived hides it, and withdraws it later", async () => {
  fake.line = "mute";
  await post(WIN);
  const { id } = firstQueued().request;
  await withdraw(firstQueued());
  expect([queued.value, handNow.value, fake.taken.length]).toEqual([[], 1, 1]);
  await reconnect();
  expect([fake.taken, fake.withdrawn, queueAt(fake.token)]).toEqual([[], [id], []]);
});

test("an entry that is undone while on its way is withdrawn after it", async () => {
  let open = () => {};
  fake.gate = new Promise((resolve) => {
    open = resolve;
  });
  const posting = post(kong(0));
  await vi.waitFor(() => expect(firstQueued().inDoubt).toBe(true));
  const withdrawing = withdraw(firstQueued());
  open();
  await Promise.all([posting, withdrawing]);
  expect([fake.taken, fake.withdrawn.length, queueAt(fake.token)]).toEqual([[], 1, []]);
});

test.each([
  [YES, "entered", 1, 0],
  [NO, "given up", 0, 0],
  [undefined, "entered", 0, 1],
])("a question answered with %j", async (choice, outcome, taken, waiting) => {
  questionTheFirstPlayersKong();
  vi.mocked(ask).mockResolvedValue(choice);
  expect(await postOutcome(kong(0))).toBe(outcome);
  expect([fake.taken.length, queued.value.length]).toEqual([taken, waiting]);
});

test("a question waits for its author, and holds up no later entry", async () => {
  questionTheFirstPlayersKong();
  fake.line = "down";
  await post(kong(0));
  await post(kong(1));
  await reconnect();
  expect([takenEvents(), firstQueued().question]).toEqual([[kong(1)], QUESTION]);
  await resend(firstQueued(), YES.answer);
  expect([takenEvents(), queued.value]).toEqual([[kong(1), kong(0)], []]);
});

test("a refusal is told to an author who is looking, and kept for one who is not", async () => {
  fake.object = () => ({ status: 400, body: { error: "Ben is sitting out." } });
  expect(await postOutcome(WIN)).toBe("refused");
  expect(toast).toHaveBeenCalledWith("Ben is sitting out.");
  expect(queued.value).toEqual([]);

  fake.line = "down";
  await post(WIN);
  await reconnect();
  expect([firstQueued().refusal, handNow.value]).toEqual(["Ben is sitting out.", 1]);
});

test("an entry that met a full disk is kept, to be tried again", async () => {
  fake.object = () => ({ status: 507, body: { error: "The disk is full." } });
  await post(kong(0));
  expect(firstQueued()).toMatchObject({ refusal: "The disk is full.", inDoubt: true });
  fake.object = () => undefined;
  await resend(firstQueued());
  expect(takenEvents()).toEqual([kong(0)]);
});

test("a slow answer does not take the table back, but a poll of a restored night does", async () => {
  const before = table.value;
  await post(kong(0));
  if (before) await receiveTable(fake.token, before);
  expect(table.value?.revision).toBe(2);
  fake.taken = [];
  await poll();
  expect(table.value?.revision).toBe(1);
});

test("every entry from one phone carries the same id of that phone", async () => {
  await post(WIN);
  await post(WIN);
  const id = JSON.parse(localStorage["v1:phone-id"]);
  expect(id).toBeTruthy();
  expect(fake.taken.map(({ phone }) => phone)).toEqual([id, id]);
});

test("an entry that the table had already is not dropped in silence", async () => {
  const body = { table: fake.view, question: null, already: "Nothing was added." };
  fake.object = () => ({ status: 200, body });
  expect(await post(kong(0))).toBe(true);
  expect(toast).toHaveBeenCalledWith("Nothing was added.");
  expect(queued.value).toEqual([]);
});
