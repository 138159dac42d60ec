import { expect, test } from "vitest";
import { notation, withAnswered } from "../../../src/features/hand-model/hand-state";
import {
  answersOutOfSight,
  withSetsApart,
} from "../../../src/features/hand-questions/given-answers";
import {
  doubtsAboutTiles,
  doubtsAboutWorth,
  trialsOf,
  worthAsking,
} from "../../../src/features/hand-questions/photo-doubts";
import { answeredKinds } from "../../../src/features/hand-questions/use-verdict";
import {
  FILIPINO,
  HONG_KONG,
  keyed,
  photographed,
  seen,
  tableOf,
  VISAYAN,
} from "../hand-model/hands";

const kinds = (each: { kind: string }[]) => each.map(({ kind }) => kind);

test("a doubtful tile is asked about only if another reading changes something, or the hand loses", () => {
  const hand = photographed(seen("1m", "hand", { doubtful: true, runners_up: ["2m"] }));
  const doubts = doubtsAboutTiles(hand, FILIPINO);
  const trials = trialsOf(doubts);
  expect(trials.map(({ hand }) => notation(hand))).toEqual(["2m", ""]);
  expect(worthAsking(doubts, [], () => false)).toEqual([]);
  expect(worthAsking(doubts, trials.slice(0, 1), () => false)).toEqual(doubts);
  expect(worthAsking(doubts, [], () => true)).toEqual(doubts);
});

test("flowers' numbers are asked about only where they pay", () => {
  const hand = photographed(seen("1m", "hand"), seen("1f", "flower"));
  expect(kinds(doubtsAboutWorth(hand, HONG_KONG, true))).toEqual(["flower_numbers"]);
  expect(doubtsAboutWorth(hand, VISAYAN, true)).toEqual([]);
});

test("the answer about sets that lie apart can be changed either way", () => {
  const hand = photographed(seen("123m", "meld", { meld: 0 }), seen("99s", "hand"));
  expect(kinds(doubtsAboutWorth(hand, FILIPINO, true))).toEqual(["exposure"]);
  const concealed = withSetsApart(hand, false);
  expect(notation(concealed)).toBe("123m 99s");
  expect(doubtsAboutWorth(concealed, FILIPINO, true)).toEqual([]);
  expect(notation(withSetsApart(concealed, true))).toBe("[123m] 99s");
});

test("an answer that the tiles do not show stays in view, until it no longer holds", () => {
  const hand = withAnswered(withAnswered(keyed("123m"), "garden"), "exposed");
  expect(kinds(answersOutOfSight(hand, true))).toEqual(["garden", "exposed"]);
  expect(kinds(answersOutOfSight(hand, false))).toEqual(["garden"]);
  expect(kinds(answersOutOfSight({ ...hand, flowers: 2 }, true))).toEqual(["exposed"]);
});

test("nobody is asked about having no flowers unless they began with none", () => {
  expect(answeredKinds(withAnswered(keyed("1m"), "kong"), 10, tableOf(FILIPINO))).toEqual([
    "kong",
    "flowers",
  ]);
});
