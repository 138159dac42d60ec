import { describe, expect, test } from "vitest";
import {
  BLANK_CLAIM,
  claimFields,
  type Ticked,
  withFaan,
  withTick,
} from "../../../src/features/hand-model/claim";
import { withoutTiles } from "../../../src/features/hand-model/hand-state";
import {
  blankTie,
  contestedTile,
  missingFromTie,
  tieEvents,
  tieFromWin,
  tieRequest,
} from "../../../src/features/hand-model/tie-draft";
import {
  blankWin,
  winEvents,
  winRequest,
  withWinner,
} from "../../../src/features/hand-model/win-draft";
import { FILIPINO, HONG_KONG, keyed, photographed, seen, TICKS, tableOf } from "./hands";

const [filipino, hongKong] = [tableOf(FILIPINO), tableOf(HONG_KONG)];
const BLANK: Ticked = { ...BLANK_CLAIM, flags: [] };

describe("a claim", () => {
  test("is a plain win until it is valued, except in a game of faan", () => {
    expect(claimFields(BLANK, filipino).ambitions).toEqual([]);
    expect(claimFields(BLANK, hongKong)).toEqual({ flowers: null, bonuses: [] });
  });

  test("keeps its faan when a house bonus is ticked", () => {
    const claim = withTick(withFaan(BLANK, 5), TICKS.lucky);
    expect(claimFields(claim, hongKong)).toEqual({ faan: 5, flowers: null, bonuses: ["Lucky"] });
    expect(claimFields(withFaan(claim, 6), hongKong).bonuses).toEqual(["Lucky"]);
  });

  test.each([TICKS.allChow, TICKS.fifth, TICKS.noFlowers])(
    "goes back to its faan once $id is unticked",
    (tick) => {
      const ticked = withTick(withFaan(BLANK, 5), tick);
      expect(claimFields(ticked, hongKong).faan).toBeUndefined();
      expect(claimFields(withTick(ticked, tick), hongKong).faan).toBe(5);
    },
  );

  test("holds a pattern as often as a hand can", () => {
    const twice = withTick(withTick(BLANK, TICKS.dragonPong), TICKS.dragonPong);
    expect(twice.ambitions).toEqual(["dragon_pong", "dragon_pong"]);
    expect(withTick(twice, TICKS.dragonPong).ambitions).toBeNull();
  });

  test("is valued by its tiles while it has them, and by its ticks again without", () => {
    const claim = { ...withTick(BLANK, TICKS.allChow), hand: keyed("123m") };
    expect(claimFields(claim, filipino)).toEqual({ hand: "123m", flowers: null, bonuses: [] });
    expect(claimFields({ ...claim, hand: withoutTiles(claim.hand) }, filipino).ambitions).toEqual([
      "all_chow",
    ]);
  });
});

describe("a win", () => {
  const win = { ...blankWin(filipino), winner: 11, discarder: 12, flags: ["before_the_fifth"] };

  test("names seats to the referee, and people to the table", () => {
    expect(winRequest(win, filipino)).toMatchObject({ winner: 1, discarder: 2, self_drawn: false });
    expect(winEvents(win, filipino)).toMatchObject([
      { kind: "win", winner: 11, discarder: 12, flags: ["before_the_fifth"] },
    ]);
  });

  test("cannot be entered until its people and its faan are given", () => {
    expect(winEvents({ ...win, discarder: undefined }, filipino)).toBeNull();
    expect(winEvents(win, hongKong)).toBeNull();
  });

  test("has a winner who neither threw nor is liable", () => {
    expect(withWinner({ ...win, liable: 12 }, 12)).toMatchObject({
      discarder: undefined,
      liable: null,
    });
    expect(withWinner({ ...win, discarder: null }, 12).discarder).toBeNull();
  });

  test("becomes a tie with all that was entered", () => {
    const tie = tieFromWin({ ...win, ambitions: ["all_chow"] });
    expect(tieEvents({ ...tie, callers: [...tie.callers, 13] }, filipino)).toMatchObject([
      {
        kind: "tie",
        discarder: 12,
        tile: null,
        flags: ["before_the_fifth"],
        claims: [
          { player: 13, ambitions: [] },
          { player: 11, ambitions: ["all_chow"] },
        ],
      },
    ]);
  });
});

describe("a tie", () => {
  const tie = { ...blankTie(filipino), discarder: 10, callers: [11, 12] };
  const withWinningTile = (face: string) => ({
    ...BLANK_CLAIM,
    hand: photographed(seen("12m", "hand"), seen(face, "winning")),
  });

  test("needs its tile only once a caller shows tiles", () => {
    expect(missingFromTie(tie, filipino)).toBeNull();
    const shown = { ...tie, claims: { 11: { ...BLANK_CLAIM, hand: keyed("12m") } } };
    expect(missingFromTie(shown, filipino)).toBe("tile");
    expect(missingFromTie({ ...shown, callers: [12, 13] }, filipino)).toBeNull();
  });

  test("takes the tile that lies apart, unless the hands disagree or one was picked", () => {
    const agreeing = { ...tie, claims: { 11: withWinningTile("3m"), 12: withWinningTile("3m") } };
    expect(tieRequest(agreeing, filipino)?.tile).toBe("3m");
    expect(contestedTile({ ...agreeing, tile: "4m" }, filipino)).toBe("4m");
    expect(
      contestedTile(
        { ...tie, claims: { 11: withWinningTile("3m"), 12: withWinningTile("4m") } },
        filipino,
      ),
    ).toBeNull();
  });

  test("never counts the discarder among its callers", () => {
    expect(missingFromTie({ ...tie, discarder: 11 }, filipino)).toBe("callers");
  });
});
