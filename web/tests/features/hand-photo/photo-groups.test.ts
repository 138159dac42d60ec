import { expect, test } from "vitest";
import type { Description } from "../../../src/api/types.gen";
import {
  EMPTY_HAND,
  type HandState,
  type HandTile,
  notation,
  underRules,
} from "../../../src/features/hand-model/hand-state";
import { countedIn, groupsOf, leftOut } from "../../../src/features/hand-photo/photo-groups";
import { warnedPlaces, warningText } from "../../../src/features/hand-photo/warnings";
import { doubtsAboutTiles, exposedSets } from "../../../src/features/hand-questions/photo-doubts";
import { language } from "../../../src/lib/i18n";
import { VISAYAN } from "../hand-model/hands";

const FILIPINO = { honours_play: false } as Description;

/** Each row is a group: its tiles, and what they share. Tiles lie well apart. */
function photographed(...rows: [tiles: string, shared: Partial<HandTile>][]): HandState {
  const tiles = rows.flatMap(([names, shared], group) =>
    names.split(" ").map((tile, place): Omit<HandTile, "id"> => {
      const [x, y] = [place * 300, group * 300];
      return { tile, role: "hand", group, box: [x, y, x + 60, y + 80], ...shared };
    }),
  );
  return { ...EMPTY_HAND, pieces: tiles.map((tile, id) => ({ ...tile, id })) };
}

test("a row is left out and counted again whole, with its sets and its secret", () => {
  const hand = {
    ...photographed(
      ["1m 2m 3m", {}],
      ["5p 5p 5p", { role: "meld", meld: 0 }],
      ["9s 9s 9s 9s", { role: "meld", meld: 1 }],
    ),
    secrets: [1],
  };
  const without = groupsOf(hand).slice(1).reduce(leftOut, hand);
  expect(notation(without)).toBe("123m");
  const again = groupsOf(without).reduce((hand, row) => countedIn(hand, row, FILIPINO), without);
  expect(notation(again)).toBe("[555p] (9999s) 123m");
});

test("a heap that was left out is counted by the table's rules, and a wall is not offered", () => {
  const hand = photographed(
    ["1m 1z back", { role: "ignored" }],
    ["back back", { role: "ignored" }],
  );
  const [heap = [], ...others] = groupsOf(hand);
  expect(others).toEqual([]);
  const roles = countedIn(hand, heap, FILIPINO).pieces.map(({ role }) => role);
  expect(roles).toEqual(["hand", "flower", "ignored", "ignored", "ignored"]);
});

test("a heap that is mostly unsure is one question, and a row's two unsure ends are two", () => {
  const hand = photographed(["1m 2m 3m 4m 5m", {}], ["1p 5s 9p", {}]);
  const pieces = hand.pieces.map((it) => ({ ...it, unsureWhose: [0, 4, 5, 7].includes(it.id) }));
  const asked = doubtsAboutTiles({ ...hand, pieces }, FILIPINO);
  expect(asked.map((doubt) => doubt.pieces.map(({ id }) => id))).toEqual([[5, 6, 7], [0], [4]]);
});

test("a Beauty is never taken for a set that was made from a discard", () => {
  const hand = photographed(
    ["5z 6z 7z", { role: "meld", meld: 0 }],
    ["1z 1z 1z", { role: "meld", meld: 1 }],
  );
  expect(exposedSets(underRules(hand, VISAYAN)).map(({ id }) => id)).toEqual([1]);
});

test("a warning follows the language, and an earlier release's keeps its words", () => {
  const texts = { en: "Count them.", fil: "Bilangin." };
  const warnings: HandState["warnings"] = [
    { id: "new", text: texts.en, texts, places: [[1, 2, 3, 4]] },
    { id: "old", text: "The photo is dark." },
  ];
  language.value = "fil";
  expect(warnings.map(warningText)).toEqual(["Bilangin.", "The photo is dark."]);
  language.value = "en";
  expect(warnedPlaces({ ...EMPTY_HAND, warnings })).toEqual([[1, 2, 3, 4]]);
  expect(warnedPlaces({ ...EMPTY_HAND, warnings, answered: ["warnings"] })).toEqual([]);
});
