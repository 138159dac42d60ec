import { expect, test } from "vitest";
import { lastError, noteError } from "../../src/lib/last-error";

const TRACEBACK = `PythonError: Traceback (most recent call last):
  File "companion/service/rpc.py", line 180, in answer
  File "companion/ledger/playback/pot.py", line 31, in pay
KeyError: 'Lola owes ₱450'
    at https://example.org/mahjong/static/engine-Bq3x.js:2:771`;

test("an error keeps its kind and places, and none of its words", () => {
  noteError("tables.post: fault", { name: "KeyError", stack: TRACEBACK });
  expect(lastError.value).toMatchObject({
    name: "KeyError",
    places: [
      'File "companion/service/rpc.py", line 180',
      'File "companion/ledger/playback/pot.py", line 31',
      "static/engine-Bq3x.js:2:771",
    ],
  });
  expect(JSON.stringify(lastError.value)).not.toMatch(/Lola|₱/);
});

test.each([{ name: "Lola", balance: 450 }, "Lola owes ₱450", undefined])(
  "a thrown value that is no error, %j, is not quoted",
  (thrown) => {
    noteError("page", thrown);
    expect(lastError.value).toMatchObject({ name: "unknown", places: [] });
  },
);
