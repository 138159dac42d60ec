import { afterEach, expect, test, vi } from "vitest";

const ANDROID = "Mozilla/5.0 (Linux; Android 13; SM-A135F";
const CHROME = "AppleWebKit/537.36 (KHTML, like Gecko) Chrome/131.0.0.0 Mobile Safari/537.36";
const IPHONE =
  "Mozilla/5.0 (iPhone; CPU iPhone OS 17_5 like Mac OS X) AppleWebKit/605.1.15 (KHTML, like Gecko)";

afterEach(() => vi.unstubAllGlobals());

test.each([
  ["Viber on Android", `${ANDROID}; wv) ${CHROME} Viber/23.1.0.0`, undefined, true],
  ["Messenger on an iPhone", `${IPHONE} Mobile/21F79 [FBAN/MessengerForiOS]`, false, true],
  ["an unnamed app on an iPhone", `${IPHONE} Mobile/15E148`, false, true],
  ["an iPhone's Home Screen", `${IPHONE} Mobile/15E148`, true, false],
  ["Safari", `${IPHONE} Version/17.5 Mobile/15E148 Safari/604.1`, false, false],
  ["Chrome on an iPhone", `${IPHONE} CriOS/131.0.0.0 Mobile/15E148 Safari/604.1`, false, false],
  ["Chrome on Android", `${ANDROID}) ${CHROME}`, undefined, false],
])("whether %s is a chat app's browser", async (_, userAgent, standalone, expected) => {
  vi.stubGlobal("navigator", { userAgent, standalone });
  vi.resetModules();
  const { inChatApp } = await import("../../src/lib/chat-app");
  expect(inChatApp !== null).toBe(expected);
});
