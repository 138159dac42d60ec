import { readFileSync } from "node:fs";
import { crc32, deflateRawSync } from "node:zlib";
import { expect, test } from "vitest";
import type { Report } from "../../../src/api/types.gen";
import { chatText } from "../../../src/features/sharing/chat-text";
import { readLink } from "../../../src/features/sharing/read-link";

// Python's reader is held to the same files.
const fixture = (name: string) => readFileSync(`../tests/fixtures/link-1/${name}`, "utf8");
const stored = fixture("night.txt").trim().split("?n=")[1] ?? "";
const faults: { what: string; code: string; fault: string }[] = JSON.parse(fixture("faults.json"));

function codeOf(text: string): string {
  const packed = deflateRawSync(text).toString("base64url");
  return `1.${packed}.${crc32(packed).toString(16).padStart(8, "0")}`;
}

test("a stored link shows the same figures, and each statement ends on them", () => {
  const { due } = JSON.parse(fixture("night.expected.json"));
  const report = readLink(`${stored}?fbclid=IwAR2x`) as Report;
  expect(report.players.map((player) => player.due)).toEqual(due);
  expect(report.lines?.at(-1)?.totals).toEqual(due);
});

test.each(faults)("$what", ({ code, fault }) => {
  expect(readLink(code)).toBe(fault);
});

test("a link that is cut anywhere says so", () => {
  for (let length = 0; length < stored.length; length += 1) {
    expect(readLink(stored.slice(0, length))).toBe("cut short");
  }
});

test("a link that unpacks to megabytes is refused", () => {
  expect(readLink(codeOf(" ".repeat(10_000_000)))).toBe("too large");
});

test("a report of the wrong shape is not drawn", () => {
  const report = readLink(stored) as Report;
  expect(readLink(codeOf(JSON.stringify(report)))).toEqual(report);
  const element = { type: "img", props: { src: "x" } };
  for (const wrong of [{ name: element }, { players: "Ben" }, { pot: 1e30 }, { scope: "other" }]) {
    expect(readLink(codeOf(JSON.stringify({ ...report, ...wrong })))).toBe("altered");
  }
});

test("the chat's text tells tonight from before, and keeps a right-to-left name in its place", () => {
  const handle = { service: "GCash", handle: "0917 000 0000" };
  const report: Report = {
    scope: "night",
    name: "Sunday table",
    currency: "₱",
    played: 14,
    ended: true,
    players: [
      { name: "דנה", balance: -8000, due: 4500, before: 12500, wins: 1, handle },
      { name: "Ben", balance: 8000, due: -4500, before: -12500, wins: 4 },
    ],
    debts: [{ payer: 1, receiver: 0, cents: 4500 }],
  };
  const dana = "\u2068דנה\u2069";
  expect(chatText(report, "LINK").split("\n\n")).toEqual([
    "Sunday table\n14 hands",
    `Tonight\nBen +₱80\n${dana} −₱80`,
    `From before\n${dana} was owed ₱125\nBen owed ₱125`,
    `Who pays whom\nBen pays ${dana} ₱45 (GCash 0917 000 0000)`,
    "Every hand, and why you pay what you pay:\nLINK",
  ]);
});
