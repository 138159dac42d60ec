import { api } from "../api.js";
import { button, closeSheets, fill, guarded, h, own, sheet } from "../dom.js";
import { beginWith } from "../hand/begin.js";
import { askForCount } from "../hand/circumstances.js";
import { blankDraft, takeTyped } from "../hand/draft.js";
import { askForTile } from "../hand/questions.js";
import { here } from "../here.js";
import { transfer } from "../money.js";
import { askForSeat, enter, payment } from "../table/actions.js";
import { partsOf, sums, winOf } from "../table/entries.js";
import { atTable, post } from "../table/sync.js";

export const title = "History";

const KONGS = ["kong", "secret", "sagasa"];

async function correctWin({ line, event, names }) {
  const draft = blankDraft();
  if (event.hand) takeTyped(draft, await api("hand", { rules: here.rules.rules, hand: event.hand }));
  const { winner = null, discarder, flowers = null, flags = [], bonuses = [], ambitions = null, joker, dealer, round_wind } = event;
  beginWith({ ...draft, corrects: line, names, winner, discarder, flowers, flags, bonuses, ticks: ambitions, joker, dealer, round_wind }, "correction");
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
    ["win", "tie", "draw"].includes(event.event) && button(event.event === "win" ? "Correct it" : "Enter a win in its place", () => correctWin(entry))));
}

function card(entry) {
  const time = entry.at && new Date(entry.at).toLocaleTimeString([], { timeStyle: "short" });
  const marks = [entry.voided_by && "undone", entry.corrected_by && "corrected", entry.paid && "paid"].filter(Boolean);
  const open = entry.event.event !== "void" && (entry.line > 1 || (entry.amounts.length > 0 && !entry.paid && !here.table.cash));
  return h(`article.card.entry.${entry.voided_by ? "voided" : ""}`,
    h(".spread", h("strong.words", entry.words), marks.map((mark) => h("span.badge", mark))),
    entry.wins.map(winOf), entry.note && h("p", own(entry.note)),
    partsOf(entry) || (entry.amounts.length > 0 ? sums(entry.amounts) : !entry.voided_by && entry.moves.map(transfer)),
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
