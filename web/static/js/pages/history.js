import { api } from "../api.js";
import { button, closeSheets, fill, guarded, h, own, sheet } from "../dom.js";
import { beginWith } from "../hand/begin.js";
import { askForCount } from "../hand/circumstances.js";
import { blankDraft, saveDraft, takeTyped } from "../hand/draft.js";
import { askForTile } from "../hand/questions.js";
import { here } from "../here.js";
import { askForSeat, enter, payment } from "../table/actions.js";
import { handedOver, partsOf, sums, winOf } from "../table/entries.js";
import { atTable, post } from "../table/sync.js";

export const title = "History";

const KONGS = ["kong", "secret", "sagasa"];

async function withHand({ hand, flowers = null, bonuses = [] }, rules) {
  const draft = { ...blankDraft(), bonuses };
  if (hand) takeTyped(draft, await api("hand", { rules, hand }));
  return { ...draft, flowers };
}

// A correction is judged as its hand was played: under that hand's rules, dealer and joker.
async function correctHand({ line, event, names, facts, rules }, asTie) {
  const { winner = null, discarder, flags = [], ambitions = null, joker, dealer, round_wind, note, tile } = event;
  const draft = { ...await withHand(event, rules), corrects: line, names, facts, rules, winner, discarder, flags, ticks: ambitions, joker, dealer, round_wind, note };
  if (!asTie) return beginWith(draft, "correction");
  const claims = await Promise.all(event.claims.map(async (claim) => [claim.seat, await withHand(claim, rules)]));
  saveDraft("correction", { ...draft, tile, claims: Object.fromEntries(claims) });
  location.hash = "/tie/correction";
}

function change(entry) {
  const { line, event, names } = entry;
  const { by, at, ...fields } = event;
  const fix = (label, key, answer) => button(label, async () => {
    closeSheets();
    const value = await answer();
    if (value !== undefined) await post({ event: "correct", line, entry: { ...fields, [key]: value } });
  });
  if (entry.voided_by) return sheet(entry.words, enter("Bring it back", { event: "void", line: entry.voided_by }));
  sheet(entry.words, h(".stack",
    line > 1 && enter("Undo this entry", { event: "void", line }),
    !here.table.cash && entry.amounts.length > 0 && !entry.paid && enter("Mark it paid", { event: "paid", line }),
    "seat" in event && fix("It was someone else", "seat", () => askForSeat("Who was it?", names)),
    "count" in event && fix("Another number", "count", () => askForCount("How many flowers?", 36)),
    event.event === "joker" && fix("Another tile", "tile", () => askForTile("Which tile is the joker?", "mps")),
    KONGS.includes(event.event) && KONGS.filter((kind) => kind !== event.event).map((kind) => fix(`It was a ${kind}`, "event", () => kind)),
    event.event === "pay" && button("Correct it", () => { closeSheets(); return payment({ ...event, line }, names); }),
    ["win", "tie"].includes(event.event) && button("Correct it", () => correctHand(entry, event.event === "tie")),
    ["tie", "draw"].includes(event.event) && button("Enter a win in its place", () => correctHand(entry, false))));
}

function card(entry) {
  const time = entry.at && new Date(entry.at).toLocaleTimeString([], { timeStyle: "short" });
  const marks = [entry.voided_by && "undone", entry.corrected_by && "corrected", entry.paid && "paid"].filter(Boolean);
  const open = entry.event.event !== "void" && (entry.line > 1 || (entry.amounts.length > 0 && !entry.paid && !here.table.cash));
  return h(`article.card.entry.${entry.voided_by ? "voided" : ""}`,
    h(".spread", h("strong.words", entry.words), marks.map((mark) => h("span.badge", mark))),
    entry.wins.map(winOf), entry.note && h("p", own(entry.note)),
    partsOf(entry) || (entry.amounts.length > 0 ? sums(entry.amounts) : !entry.voided_by && handedOver(entry)),
    h(".spread", h("small", `Hand ${entry.hand}`, time && ` · ${time}`, entry.by && [" · ", `entered by ${entry.by}`]),
      open && button("Change", () => change(entry))));
}

export async function open() {
  const page = h(".stack");
  let pages = 1;

  async function load() {
    const entries = [];
    for (let count = 0; count < pages && entries.at(-1)?.line !== 1; count++) {
      entries.push(...(await atTable(`/history${count ? `?before=${entries.at(-1).line}` : ""}`)).entries);
    }
    fill(page, entries.map(card), entries.at(-1).line > 1 && button("Earlier entries", () => { pages++; return load(); }));
  }

  here.changed = guarded(load);
  await load();
  return page;
}
