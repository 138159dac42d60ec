// What a link's report must look like before it is drawn. It mirrors `Report` in
// companion/service/sharing/schemas.py, and drops any field that it does not know.
import * as v from "valibot";
import type { Report } from "../../api/types.gen";

const MOST_PLAYERS = 200; // in a season
const MOST_LINES = 3000;

const whole = v.pipe(v.number(), v.safeInteger());
const textOf = (longest: number) => v.pipe(v.string(), v.maxLength(longest));
const listOf = <Item extends v.GenericSchema>(item: Item, most: number) =>
  v.pipe(v.array(item), v.maxLength(most));

const words = textOf(1000);
const short = textOf(120);
const amounts = listOf(whole, MOST_PLAYERS);

const Hand = v.object({
  sets: v.pipe(short, v.regex(/^[1-9mpszf ]*$/)),
  winning: v.nullish(whole),
  jokers: v.optional(listOf(whole, 30)),
});
const hands = v.optional(listOf(Hand, 3));
const Highlight = v.nullish(v.object({ words, tiles: hands }));

const Player = v.object({
  name: short,
  balance: whole,
  due: whole,
  wins: whole,
  before: v.optional(whole),
  pots: v.optional(whole),
  handle: v.nullish(v.object({ service: short, handle: short })),
});

const Debt = v.object({
  payer: whole,
  receiver: whole,
  cents: whole,
  state: v.optional(v.picklist(["open", "paid", "carried"])),
  why: v.nullish(words),
});

const Line = v.object({
  words,
  amounts,
  hand: v.optional(whole),
  why: v.optional(listOf(words, 20)),
  tiles: hands,
  kind: v.optional(v.picklist(["before", "play", "payment"])),
  at: v.optional(short),
  was: v.nullish(v.object({ amounts, words: v.nullish(words), by: v.optional(short) })),
});

export const ReportSchema: v.GenericSchema<unknown, Report> = v.object({
  scope: v.picklist(["night", "summary", "table", "season"]),
  currency: textOf(10),
  players: listOf(Player, MOST_PLAYERS),
  played: whole,
  name: v.optional(short),
  at: v.optional(short),
  stakes: v.optional(short),
  money: v.optional(v.picklist(["tab", "cash", "none"])),
  ended: v.optional(v.boolean()),
  pot: v.optional(whole),
  holder: v.nullish(whole),
  debts: v.optional(listOf(Debt, MOST_PLAYERS)),
  best: Highlight,
  last: Highlight,
  lines: v.optional(listOf(Line, MOST_LINES)),
  sent_at: v.optional(short),
  sent_by: v.optional(short),
  group: v.optional(short),
});
