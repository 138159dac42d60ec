// How the hand was won: who, from whom, with which joker, winds, flowers and extras.
import { ask, button, choices, h, own, toggle } from "../dom.js";
import { here } from "../here.js";
import { spoken, tile, WINDS } from "../tiles.js";
import { inRole } from "./draft.js";
import { askForTile } from "./questions.js";

const NEVER_ON_A_DISCARD = ["bisaklat", "heavenly", "kong_replacement"];

const flipped = (list, item) => (list.includes(item) ? list.filter((other) => other !== item) : [...list, item]);

export const askForCount = (title, most, least = 0) => ask(title, (choose) =>
  h(".row", Array.from({ length: most - least + 1 }, (_, step) => button(String(least + step), () => choose(least + step)))));

export function whoWon(draft, names, set) {
  const seats = names.map((name, seat) => [seat, own(name)]);
  const drew = [null, here.rules.hong_kong ? "Self-drawn" : "Bunot"];
  return [
    here.table && choices("Who won?", seats, draft.winner, (winner) =>
      set({ winner, discarder: draft.discarder === winner ? undefined : draft.discarder })),
    choices("Who threw the winning tile?", [drew, ...seats.filter(([seat]) => seat !== draft.winner)], draft.discarder, (discarder) => set({ discarder })),
  ];
}

export function jokerQuestion(draft, joker, set) {
  const pick = async () => {
    const name = await askForTile("Which tile is the joker?", "mps");
    if (name) set({ joker: name });
  };
  return here.rules.jokers && h(joker ? ".row" : ".ask", h("strong", joker ? "Joker" : "Which tile is this hand's joker?"),
    joker ? tile(joker, "", pick) : button("Pick the joker", pick));
}

// At a table the ledger knows these; alone, the player says.
export const winds = (draft, set) => here.rules.hong_kong && !here.table && [
  choices("Who is the dealer?", here.seatChoices, draft.dealer ?? 0, (dealer) => set({ dealer })),
  choices("Round wind", WINDS.map((wind) => [wind, spoken(wind)]), draft.round_wind ?? "1z", (wind) => set({ round_wind: wind })),
];

export function garden(draft, set) {
  const shown = draft.ticks ? 0 : inRole(draft, "flower").length;
  const count = draft.flowers ?? (shown || null);
  const other = async () => {
    const flowers = await askForCount("How many flowers?", here.rules.hong_kong ? 8 : 36, shown);
    if (flowers !== undefined) set({ flowers });
  };
  return h("fieldset", h("legend", "Flowers in the garden"), h(".row.fill",
    !shown && [toggle("Not counted", count === null, () => set({ flowers: null })), toggle("None", count === 0, () => set({ flowers: 0 }))],
    toggle(count ? `Flowers: ${count}` : "Count…", count, other)));
}

export function flagToggles(draft, set, onDiscard = false) {
  const askDoubles = here.rules.doubles && (draft.flags.includes("doubles") || !factsOf(draft).flags?.length);
  const flags = { ...here.rules.flags, ...(askDoubles && { doubles: "Doubles on the dice" }) };
  const flip = (flag) => set({ flags: flipped(draft.flags, flag), ...(NEVER_ON_A_DISCARD.includes(flag) && !draft.flags.includes(flag) && { discarder: null }) });
  return Object.entries(flags).filter(([flag]) => !(onDiscard && NEVER_ON_A_DISCARD.includes(flag)))
    .map(([flag, label]) => toggle(label, draft.flags.includes(flag), () => flip(flag)));
}

export const bonusToggles = (draft, set) => here.rules.bonuses.filter((bonus) => !bonus.instant).map(({ name }) =>
  toggle(own(name), draft.bonuses.includes(name), () => set({ bonuses: flipped(draft.bonuses, name) })));

export const extras = (toggles) => toggles.length > 0 && h("fieldset", h("legend", "Anything else?"), h(".row.fill", toggles));

export function ticks(draft, set) {
  const dragons = draft.ticks.filter((id) => id === "dragon_pong").length;
  const others = draft.ticks.filter((id) => id !== "dragon_pong");
  return h("section.card", h("h2", "Tick the ambitions"), h(".row.fill", Object.entries(here.rules.tickable).map(([id, name]) =>
    id === "dragon_pong"
      ? toggle(dragons > 1 ? `${name} × 2` : name, dragons, () => set({ ticks: [...others, ...Array((dragons + 1) % 3).fill(id)] }))
      : toggle(name, draft.ticks.includes(id), () => set({ ticks: flipped(draft.ticks, id) })))));
}

// The ledger's cross-check: kongs in the winning hand that were never entered.
export function unpaidKongs(draft, preview, set) {
  const unpaid = (preview?.unpaid ?? []).map((kong, place) => ({ ...kong, key: `${kong.seat}:${kong.events}:${place}` }));
  const said = draft.unpaid ?? {};
  return {
    cards: unpaid.map(({ says, events, key }) => h(".ask", choices(says,
      [...events.map((kind) => [kind, `Add ${kind}`]), ["", "It was paid"]], said[key], (kind) => set({ unpaid: { ...said, [key]: kind } })))),
    blocked: unpaid.some(({ key }) => said[key] === undefined),
    events: unpaid.filter(({ key }) => said[key]).map(({ key, seat }) => ({ event: said[key], seat })),
  };
}

// What the table knows about the draft's hand: this one, or the one being corrected.
export const factsOf = (draft) => draft.facts ?? here.table?.facts ?? (here.rules.hong_kong ? { dealer: 0, round_wind: "1z" } : {});

export const jokerOf = (draft) => (here.rules.jokers ? draft.joker ?? factsOf(draft).joker : undefined);

// Only the player's own say goes into an entry, so that the ledger can recompute the rest.
// Choices that were made under other rules are dropped.
export function saidOf(draft) {
  const { rules } = here;
  const flags = draft.flags.filter((flag) => flag in rules.flags || (flag === "doubles" && rules.doubles));
  const said = rules.hong_kong ? { dealer: draft.dealer, round_wind: draft.round_wind } : { joker: rules.jokers ? draft.joker : undefined };
  return { flags, ...Object.fromEntries(Object.entries(said).filter(([, value]) => value != null)) };
}

export function asRequest(draft, call) {
  const facts = factsOf(draft);
  return { rules: draft.rules ?? here.rules.rules, ...facts, ...call, flags: [...call.flags, ...facts.flags ?? []] };
}

export const asEvent = (draft, event) => (draft.corrects ? { event: "correct", line: draft.corrects, entry: { ...event, note: draft.note } } : event);
