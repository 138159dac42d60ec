// The stored values here are in the shapes that each release wrote. Never change them.
import { afterEach, expect, test, vi } from "vitest";
import type { TableView } from "../../src/api/types.gen";
import { notation } from "../../src/features/hand-model/hand-state";
import { currentTableContext } from "../../src/features/hand-model/table-context";
import { type TieDraft, tieEvents } from "../../src/features/hand-model/tie-draft";
import { draftKey, type StoredDraft } from "../../src/features/hand-model/use-draft";
import { type WinDraft, winEvents } from "../../src/features/hand-model/win-draft";
import { convertEarlierDrafts } from "../../src/legacy/convert-drafts";
import { recall, remember } from "../../src/lib/local-storage";
import { trail } from "../../src/lib/navigation-stack";
import { type Platform, setPlatform } from "../../src/lib/platform";
import { joined } from "../../src/state/table";
import { FILIPINO, tableOf } from "../features/hand-model/hands";

setPlatform({ kind: "laptop" } as Platform);
let tables = 0;
let stop = () => {};
afterEach(() => stop());

/** Opens a table in its third hand, on a phone that holds these values. "T" stands for its token. */
function openWith(stored: Record<string, unknown>) {
  tables += 1;
  const token = `table${tables}`;
  for (const [key, value] of Object.entries(stored)) {
    const text = JSON.stringify(value).replace("/T/", `/${token}/`);
    remember(key.replace(":T", `:${token}`), JSON.parse(text));
  }
  trail.value = [`#/t/${token}`];
  stop = convertEarlierDrafts();
  const players = ["Lola", "Ben", "Cora", "Dado"].map((name) => ({ name }));
  const view: unknown = {
    hand: 3,
    revision: 9,
    seats: [1, 0, 2, 3],
    players,
    facts: tableOf(FILIPINO).facts,
  };
  joined.value = { token, view: view as TableView, rules: FILIPINO, language: "en" };
  expect(Object.keys(localStorage).filter((key) => key.startsWith("v1:draft:"))).toEqual([]);
  return {
    token,
    win: (which?: number) => recall<StoredDraft<WinDraft>>(draftKey(token, "win", which)),
    tie: () => recall<StoredDraft<TieDraft>>(draftKey(token, "tie")),
    help: (person?: number) => recall<StoredDraft<WinDraft>>(draftKey(token, "help", person)),
  };
}

const eventsOf = (draft?: WinDraft | null) => draft && winEvents(draft, currentTableContext());
const tieEventsOf = (draft?: TieDraft | null) => draft && tieEvents(draft, currentTableContext());

const FIRST = {
  tiles: [],
  secrets: [],
  warnings: [],
  photo: null,
  flowers: null,
  flags: [],
  bonuses: [],
  ticks: null,
  settled: {},
  winner: 0,
  discarder: 1,
  seen: 7,
  hand: 3,
};
const FIRST_TILES = [
  { tile: "1m", role: "hand" },
  { tile: "2m", role: "winning" },
];

test("release 0.1's ticks open on the win screen, with its seats as people", () => {
  const { win, token } = openWith({
    "draft:T:win": {
      ...FIRST,
      ticks: ["all_chow"],
      flags: ["before_the_fifth"],
      bonuses: ["Lucky"],
      flowers: 0,
    },
  });
  expect(win()?.openAt).toBe(`#/t/${token}/win`);
  expect(eventsOf(win()?.current)).toMatchObject([
    {
      winner: 1,
      discarder: 0,
      ambitions: ["all_chow"],
      flags: ["before_the_fifth"],
      bonuses: ["Lucky"],
      flowers: 0,
    },
  ]);
});

test("release 0.1's hand and tie are kept", () => {
  const claim = { ...FIRST, tiles: FIRST_TILES };
  const { win, tie } = openWith({
    "draft:T:win": claim,
    "draft:T:tie": { ...FIRST, tile: "2m", claims: { 0: claim, 2: claim } },
  });
  expect(eventsOf(win()?.current)).toMatchObject([{ hand: "1m +2m" }]);
  expect(tieEventsOf(tie()?.current)).toMatchObject([
    { discarder: 0, tile: "2m", claims: [{ player: 2, hand: "1m +2m" }, { player: 1 }] },
  ]);
});

test("release 0.1's draft of a hand that has ended is dropped", () => {
  expect(openWith({ "draft:T:win": { ...FIRST, tiles: FIRST_TILES, hand: 2 } }).win()).toBeNull();
});

const CIRCUMSTANCES = {
  flags: ["before_the_fifth"],
  joker: null,
  doubles: false,
  roundWind: null,
  liable: null,
  moment: { seen: 7, hand: 3 },
};
const heldOf = (tile: string) => ({
  pieces: [{ id: 0, tile, role: "hand", box: [0, 0, 9, 12] }],
  secrets: [],
  flowers: 4,
  bonuses: ["Lucky"],
  settled: [],
  wasRead: true,
  photo: { picture: "data:picture", size: [400, 100] },
  warnings: [],
  unknownSet: false,
});
const handDraftOf = (tile: string) => ({
  ...CIRCUMSTANCES,
  held: heldOf(tile),
  winner: 2,
  discarder: null,
});

test("release 0.2's hand is kept with its photo, the hand before it, and a correction", () => {
  const { win, token } = openWith({
    "draft:T:hand": handDraftOf("1m"),
    "draft:T:hand:earlier": handDraftOf("2m"),
    "draft:T:hand:5": handDraftOf("3m"),
  });
  expect(eventsOf(win()?.current)).toMatchObject([
    {
      winner: 2,
      discarder: null,
      hand: "1m",
      flowers: 4,
      bonuses: ["Lucky"],
      flags: ["before_the_fifth"],
    },
  ]);
  expect(win()?.current).toMatchObject({
    moment: { seen: 7 },
    hand: { photo: { picture: "data:picture" } },
  });
  expect(eventsOf(win()?.earlier)).toMatchObject([{ hand: "2m" }]);
  expect(eventsOf(win(5)?.current)).toMatchObject([{ hand: "3m" }]);
  expect(win(5)?.openAt).toBe(`#/t/${token}/hand?correct=5`);
});

test("release 0.2's open ticks go on, and its tiles can be brought back", () => {
  const draft = {
    kind: "win",
    winner: 3,
    discarder: 0,
    ambitions: ["all_chow"],
    bonuses: ["Lucky"],
  };
  const { win, token } = openWith({
    "draft:T:hand": handDraftOf("1m"),
    "draft:win": { about: "#/t/T/win?winner=3 3", draft },
  });
  expect(win()?.openAt).toBe(`#/t/${token}/win?winner=3`);
  expect(eventsOf(win()?.current)).toMatchObject([draft]);
  expect(eventsOf(win()?.earlier)).toMatchObject([{ hand: "1m" }]);
});

test("release 0.2's tie is kept", () => {
  const old = {
    ...CIRCUMSTANCES,
    discarder: 1,
    tile: "6s",
    callers: [0, 2],
    hands: { 0: heldOf("1m"), 2: heldOf("2m") },
    begun: true,
  };
  expect(tieEventsOf(openWith({ "draft:T:tied": old }).tie()?.current)).toMatchObject([
    {
      discarder: 1,
      tile: "6s",
      claims: [
        { player: 0, hand: "1m" },
        { player: 2, hand: "2m" },
      ],
    },
  ]);
});

test("release 0.2's Help keeps its tiles for the phone's own player only", () => {
  const own = openWith({ "me:T": 2, "draft:T:help": handDraftOf("1m") }).help(2)?.current;
  expect(own && notation(own.hand)).toBe("1m");
  stop();
  expect(openWith({ "me:T": "", "draft:T:help": handDraftOf("1m") }).help()).toBeNull();
});

test("a damaged draft is dropped, and the other release's is still converted", () => {
  const warn = vi.spyOn(console, "warn").mockImplementation(() => {});
  const { win } = openWith({ "draft:T:win": { hand: 3 }, "draft:T:hand": handDraftOf("1m") });
  expect(eventsOf(win()?.current)).toMatchObject([{ hand: "1m" }]);
  expect(warn).toHaveBeenCalledOnce();
  warn.mockRestore();
});
