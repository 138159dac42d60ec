import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { platform } from "../../src/lib/platform";
import { joined, table } from "../../src/state/table";
import { showCachedTable } from "../../src/sync/cached-table";
import { post } from "../../src/sync/outbox";
import { poll } from "../../src/sync/polling";
import { queued } from "../../src/sync/queue";
import { canAnswerNow, lastTable, lastTableIsLive } from "../../src/sync/receive-table";
import { FakeTable } from "./fake-table";

vi.mock("../../src/ui", () => ({ ask: vi.fn(), toast: vi.fn() }));

const KONG = { kind: "declared", player: 0, what: "kong" } as const;
let fake: FakeTable;

function reopen(): void {
  joined.value = null;
  showCachedTable();
}

beforeEach(async () => {
  fake = new FakeTable("phone");
  await poll();
  await post(KONG);
});
afterEach(() => {
  vi.useRealTimers();
});

test("the last table is shown, and takes an entry, before the engine answers", async () => {
  let engineStarts = () => {};
  fake.gate = new Promise((resolve) => {
    engineStarts = resolve;
  });
  reopen();
  const polled = poll();
  expect(table.value?.revision).toBe(2);
  expect(await post(KONG)).toBe(true);
  expect([queued.value.length, fake.taken.length, canAnswerNow.value]).toEqual([1, 1, false]);

  engineStarts();
  await polled;
  expect([queued.value.length, table.value?.revision, canAnswerNow.value]).toEqual([0, 3, true]);
  expect(fake.taken[1]?.seen).toBe(2);
});

test("the engine's table replaces the cached one, even if it is shorter", async () => {
  fake.taken = [];
  reopen();
  await poll();
  expect(table.value?.revision).toBe(1);
});

test("another version's cache is not used", () => {
  platform.version = "2";
  reopen();
  expect(table.value).toBeNull();
});

test("the cache of a night that has gone is dropped", async () => {
  fake.exists = false;
  reopen();
  await poll();
  expect(table.value).toBeNull();
  reopen();
  expect(table.value).toBeNull();
});

test("the last table is live until it is ended or long quiet", () => {
  expect(lastTableIsLive()).toBe(true);
  vi.setSystemTime(Date.now() + 11 * 3600_000);
  expect(lastTableIsLive()).toBe(false);
  vi.useRealTimers();
  lastTable.value = { token: fake.token, names: [], ended: true, at: new Date().toISOString() };
  expect(lastTableIsLive()).toBe(false);
});
