// A ledger entry, drawn.
import { h, own } from "../dom.js";
import { here } from "../here.js";
import { account, signed, transfer } from "../money.js";
import { groups } from "../tiles.js";

export const sums = (amounts) => h(".sums", amounts.map(({ name, cents }) => h("span", account(name), " ", signed(cents))));

export const partsOf = (entry) => entry.parts.length > 1 && entry.parts.map((part) => h(".stack", h("h3", part.words), sums(part.amounts)));

export const winOf = (win) => [
  groups(win.groups),
  h("p", own(win.name), ": ", (win.ambitions.length ? win.ambitions : ["Mahjong"]).map((name, place) => [place > 0 && ", ", name]),
    win.worth && [", ", h("strong", win.worth)]),
];

export const handedOver = (entry) => ["paid", "cash_out", "handover"].includes(entry.event.event) && entry.moves.map(transfer);

// What to hand over at a cash table; what it came to on a tab.
export const outcome = (entry) => (here.table.cash
  ? entry.moves.length > 0 && [h("small", "Hand over now:"), entry.moves.map(transfer)]
  : handedOver(entry) || (entry.amounts.length > 0 && sums(entry.amounts)));
