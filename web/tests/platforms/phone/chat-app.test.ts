import { expect, test } from "vitest";
import { browserLink } from "../../../src/platforms/phone/chat-app";

const ADDRESS = "https://example.org/mahjong/?fbclid=a#/take-night?n=1.Ab-c_d";

test("the way out of an iPhone's chat app keeps the whole address", () => {
  expect(browserLink(ADDRESS, false)).toBe(`x-safari-${ADDRESS}`);
});

test("Android finds the whole address before the intent's own fragment", () => {
  const link = browserLink(ADDRESS, true);
  const split = link.lastIndexOf("#");
  expect(link.slice(split)).toBe("#Intent;scheme=https;end");
  expect(link.slice(0, split).replace(/^intent:/, "https:")).toBe(ADDRESS);
});
