import { expect, test } from "vitest";
import { firstRules } from "../../src/state/first-rules";

const PESOS = { preset: "handbook", money: { currency: "₱", stake: "20" } };
const HONG_KONG = { preset: "hong-kong-common", money: { currency: "HK$", stake: "1" } };

test.each([
  ["en-PH", "UTC", PESOS],
  ["fil", "UTC", PESOS],
  ["en-US", "Asia/Manila", PESOS],
  ["fil-PH", "Asia/Hong_Kong", PESOS],
  ["zh-HK", "UTC", HONG_KONG],
  ["en-GB", "Asia/Hong_Kong", HONG_KONG],
  ["fil-US", "America/Los_Angeles", "handbook"],
  ["en-US@posix", "UTC", "handbook"],
])("%s in %s", (locale, timeZone, rules) => {
  expect(firstRules(locale, timeZone)).toEqual(rules);
});
