import { expect, test } from "vitest";
import { arranged } from "../../../src/features/hand-model/arrange";
import {
  added,
  broughtBack,
  flowerCount,
  fullSize,
  type HandState,
  type HandTile,
  inRole,
  notation,
  removed,
  renamed,
  retyped,
  underRules,
  withMeld,
  withNewPhoto,
  withWinningTile,
} from "../../../src/features/hand-model/hand-state";
import { FILIPINO, facesIn, HONG_KONG, keyed, photographed, seen, VISAYAN } from "./hands";

const first = (hand: HandState, face: string) =>
  hand.pieces.find(({ tile }) => tile === face) as HandTile;
const allLocked = (hand: HandState, secret = false) => withMeld(hand, hand.pieces, secret);

test("a hand is written in the notation, whatever order it was keyed in", () => {
  let hand = keyed("9s 1f 21m 7z 3m 9s");
  hand = withMeld(
    hand,
    facesIn("123m").map((face) => first(hand, face)),
  );
  expect(notation(withWinningTile(hand, first(hand, "9s")))).toBe("[123m] 9s +9s 7z 1f");
});

test("winds and dragons change role with the game, and back", () => {
  const hand = keyed("1m 77z 1f");
  expect(inRole(underRules(hand, HONG_KONG), "hand")).toHaveLength(3);
  expect(inRole(underRules(underRules(hand, HONG_KONG), FILIPINO), "flower")).toHaveLength(3);
});

test("a secret takes the face that shows, and is left out while none does", () => {
  const backs = (count: number) => Array(count).fill({ tile: "back", role: "meld", meld: 0 });
  expect(notation(photographed(backs(2), seen("22p", "meld", { meld: 0 })))).toBe("(2222p)");
  const faceDown = photographed(backs(4));
  expect(notation(faceDown)).toBe("");
  expect(notation(renamed(faceDown, first(faceDown, "back"), "5s", FILIPINO))).toBe("(5555s)");
});

test("a Beauty or NEWS is a named set that is never exposed, and only NEWS adds a tile", () => {
  const hand = underRules(
    photographed(seen("756z", "meld", { meld: 0 }), seen("4132z", "meld", { meld: 1 })),
    VISAYAN,
  );
  expect(notation(hand)).toBe("(1234z) (567z)");
  expect(arranged(hand, VISAYAN).map(({ caption }) => caption)).toEqual(["NEWS", "Beauty"]);
  expect(fullSize(hand, VISAYAN)).toBe(18);
  expect(notation(renamed(hand, first(hand, "5z"), "6z", VISAYAN))).toContain("(667z)");
});

test("a Beauty whose tiles are corrected to a pong is an exposed set again", () => {
  let hand = underRules(photographed(seen("567z", "meld", { meld: 0 })), VISAYAN);
  for (const face of ["5z", "6z"]) hand = renamed(hand, first(hand, face), "7z", VISAYAN);
  expect(notation(underRules(hand, VISAYAN))).toBe("[777z]");
});

test("taking a tile from a set leaves a pong only of an exposed kong", () => {
  const without = (hand: HandState) => notation(removed(hand, hand.pieces[0] as HandTile));
  expect(without(allLocked(keyed("1111m")))).toBe("[111m]");
  expect(without(allLocked(keyed("1111m"), true))).toBe("111m");
  expect(without(allLocked(keyed("123m")))).toBe("23m");
});

test("a photographed tile that is removed can be brought back", () => {
  const hand = photographed(seen("12m", "hand"));
  const fewer = removed(hand, first(hand, "1m"));
  expect(notation(fewer)).toBe("2m");
  expect(notation(broughtBack(fewer, first(fewer, "1m"), FILIPINO))).toBe("12m");
});

test("a new photo keeps the bonuses, the flower count and flowers that were added by hand", () => {
  const before = {
    ...added(photographed(seen("1m", "hand")), "2f", "flower"),
    flowers: 5,
    bonuses: ["Lucky"],
  };
  const after = withNewPhoto(before, photographed(seen("9s", "hand")));
  expect([notation(after), flowerCount(after), after.bonuses]).toEqual(["9s 2f", 5, ["Lucky"]]);
  const withGarden = photographed(seen("9s", "hand"), seen("3f", "flower"));
  expect(notation(withNewPhoto(before, withGarden))).toBe("9s 3f");
});

test("a count of no flowers gives way to the flowers that a photo shows", () => {
  const hand = withNewPhoto({ ...keyed(""), flowers: 0 }, photographed(seen("12f", "flower")));
  expect(flowerCount(hand)).toBe(2);
});

test("typing keeps the photo and the garden, and ends the photo's doubts", () => {
  const before = photographed(seen("12m", "hand", { doubtful: true }), seen("1f", "flower"));
  const after = retyped(before, { concealed: ["1m", "3m"], melds: [], garden: [], winning: null });
  expect(notation(after)).toBe("13m 1f");
  expect(after.photo).toEqual(before.photo);
  expect(first(after, "1m").box).toEqual(first(before, "1m").box);
  expect(after.pieces.filter(({ doubtful }) => doubtful)).toEqual([]);
});

test("a pair of jokers is drawn with its own faces", () => {
  const pair = { held: "concealed", kind: "pair", name: "pair", winning: null } as const;
  const layout = [{ ...pair, tiles: ["1m", "1m"], faces: ["9s", "9s"], jokers: [0, 1] }];
  expect(arranged(keyed("99s"), FILIPINO, layout)).toMatchObject([
    { faces: ["9s", "9s"], jokers: [0, 1] },
  ]);
});
