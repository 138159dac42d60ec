import { ask, button, fill, guarded, h, link, own, toast } from "../dom.js";
import { here } from "../here.js";
import { t } from "../language.js";
import { money, signed, transfer } from "../money.js";
import { enter } from "../table/actions.js";
import { chart } from "../table/chart.js";
import { handedOver, winOf } from "../table/entries.js";
import { atTable, post } from "../table/sync.js";

export const title = "The night so far";

// The clipboard API needs HTTPS; copying a selection does not.
function copy(element) {
  getSelection().selectAllChildren(element);
  toast(document.execCommand("copy") ? "Copied. Paste it into your chat." : "Press and hold the text to copy it.");
}

async function endNight() {
  const pot = !here.table.pot ? "return" : await ask(`What happens to the ${money(here.table.pot)} in the jai alai?`, (choose) => [
    button("Antes go back", () => choose("return"), "main"), button("It stays for next time", () => choose("keep")),
  ]);
  if (pot) await post({ event: "end", pot });
}

async function cashOut(player) {
  const event = { event: "cash_out", player };
  const { words, moves } = await atTable("/preview", { event });
  const transfers = await ask(words, (done) => [moves.map(transfer), button("That is paid", () => done(moves), "main")]);
  if (transfers) await post({ ...event, transfers });
}

export async function open() {
  const page = h(".stack");

  async function load() {
    const night = await atTable("/settling");
    const { table, rules: { for_money: forMoney } } = here;
    const summary = h("pre.summary", own(night.summary.split("\n").map(t).join("\n")));
    fill(page,
      h("section.card", night.players.map((player, person) => h(".rule",
        h(".spread.large", h("strong", own(player.name)), forMoney && signed(player.balance)),
        forMoney && !table.cash && player.owed !== player.balance &&
          h("p", player.owed ? `${player.owed > 0 ? "Still to get" : "Still to pay"}: ${money(Math.abs(player.owed))}` : "All paid"),
        h(".spread", h("small.sums", h("span", `Wins: ${player.wins}`), h("span", `Ambitions: ${player.ambitions}`)),
          !table.ended && forMoney && player.owed !== 0 && button("Cash out", () => cashOut(person)))))),
      !table.ended && button("End the night", endNight, "main"),
      forMoney && (table.ended || !table.pot) && h("section.card", h("h2", "Settle up"),
        night.transfers.length ? night.transfers.map((each) => h(".rule.large", transfer(each), enter("Paid", { event: "handover", transfers: [each] })))
          : h("p", "Everyone is square."),
        table.undo?.line === table.last.line && handedOver(table.last) &&
          enter(["Undo", h(".stack", handedOver(table.last))], { event: "void", line: table.last.line })),
      forMoney && night.chart.length > 1 && h("section.card", h("h2", "How it went"), chart(night.chart, table.players)),
      night.best && h("section.card", h("h2", "Best hand"), winOf(night.best)),
      h("section.card", h("h2", "For the chat"), summary, button("Copy", () => copy(summary))),
      h(".grid", link("Export CSV", `/api/tables/${here.token}/night.csv`), link("Export the night file", `/api/tables/${here.token}/night.jsonl`),
        table.ended && enter("Play on", { event: "resume" })));
  }

  here.changed = guarded(load);
  await load();
  return page;
}
