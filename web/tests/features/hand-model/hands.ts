// Hands, rules and tables for the tests, with only the fields that the hand's code reads.
import type { Description, PhotoResponse } from "../../../src/api/types.gen";
import {
  added,
  EMPTY_HAND,
  type HandState,
  handFromPhoto,
  type Role,
  roleFor,
} from "../../../src/features/hand-model/hand-state";
import {
  contextWithoutTable,
  type TableContext,
} from "../../../src/features/hand-model/table-context";

function tick(id: string, via: Description["ticks"][number]["via"], most = 1) {
  return { id, via, most, name: id, price: "", chinese: "", self_drawn_only: false };
}

export const TICKS = {
  allChow: tick("all_chow", "ambitions"),
  dragonPong: tick("dragon_pong", "ambitions", 2),
  fifth: tick("before_the_fifth", "flags"),
  noFlowers: tick("no_flowers", "flowers"),
  lucky: tick("Lucky", "bonuses"),
};

const filipino: Partial<Description> = {
  hand_size: 17,
  honours_play: false,
  special_sets: [],
  faan_rows: [],
  ticks: Object.values(TICKS),
};
const visayan: Partial<Description> = {
  ...filipino,
  honours_play: true,
  special_sets: [
    { id: "beauty", name: "Beauty", tiles: ["5z", "6z", "7z"] },
    { id: "news", name: "NEWS", tiles: ["1z", "2z", "3z", "4z"] },
  ],
};
const hongKong: Partial<Description> = {
  ...filipino,
  hand_size: 14,
  honours_play: true,
  flowers_by_face: true,
  has_rounds: true,
  has_liability: true,
  faan_rows: [{ faan: 3, worth: "8 chips", is_limit: false }],
};
export const [FILIPINO, VISAYAN, HONG_KONG] = [filipino, visayan, hongKong] as [
  Description,
  Description,
  Description,
];

/** People 10 to 13 sit in seats 0 to 3, so that a test shows which of the two a number is. */
export function tableOf(rules: Description): TableContext {
  return { ...contextWithoutTable(rules), people: [10, 11, 12, 13], atTable: true };
}

/** "12m 3p" gives "1m", "2m" and "3p". */
export function facesIn(text: string): string[] {
  const runs = [...text.matchAll(/(\d+)([a-z])/g)];
  return runs.flatMap(([, numbers = "", suit]) => [...numbers].map((number) => number + suit));
}

export function keyed(text: string, rules = FILIPINO): HandState {
  let hand = EMPTY_HAND;
  for (const face of facesIn(text)) hand = added(hand, face, roleFor(face, rules));
  return hand;
}

type Seen = Partial<PhotoResponse["tiles"][number]>;

export function seen(text: string, role: Role, more: Seen = {}): Seen[] {
  return facesIn(text).map((tile) => ({ tile, role, ...more }));
}

/** A hand as a photo showed it, with its tiles side by side. */
export function photographed(...rows: Seen[][]): HandState {
  const tiles = rows
    .flat()
    .map((each, at) => ({ box: [at * 10, 0, at * 10 + 9, 12], runners_up: [], ...each }));
  const response: unknown = { tiles, size: [400, 100], warnings: [], unknown_set: false };
  return handFromPhoto(response as PhotoResponse, "data:picture");
}
