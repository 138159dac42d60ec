// Puts a report's figures into the reader's words, for screens, the picture and the chat.
import type { Handle, Report, ShownDebt, ShownHand, ShownPlayer } from "../../api/types.gen";
import { isolated, t } from "../../lib/i18n";
import { longDayOf } from "../../lib/time";
import { money, signedMoney } from "../../state/money";
import type { DrawnGroup } from "../../tiles";

export const hasMoney = (report: Report) => report.money !== "none";

export function nameIn(report: Report, player: number): string {
  return report.players[player]?.name ?? t("The pot");
}

export function titleOf(report: Report): string {
  return report.name || (report.scope === "season" ? t("Mahjong season") : t("Mahjong night"));
}

export function playedInWords({ scope, played: count }: Report): string {
  if (scope === "season") return count === 1 ? t("1 night") : t("{count} nights", { count });
  return count === 1 ? t("1 hand") : t("{count} hands", { count });
}

/** As in "20 December 2026 · 14 hands · 20-40". */
export function subtitleOf(report: Report): string {
  const day = longDayOf(report.at ?? "");
  const when = day && report.scope === "season" ? t("Since {day}", { day }) : day;
  return [when, playedInWords(report), report.stakes].filter(Boolean).join(" · ");
}

export function standingsHeading({ scope, ended }: Report): string {
  if (scope === "season") return t("The season");
  return ended ? t("Tonight") : t("Tonight, so far");
}

/** The players, the leader first, each with their place in `report.players`. */
export function ranked(report: Report): (ShownPlayer & { number: number })[] {
  const numbered = report.players.map((player, number) => ({ ...player, number }));
  return numbered.sort((one, other) => other.balance - one.balance || other.wins - one.wins);
}

export function winsOf({ wins: count }: ShownPlayer): string {
  return count === 1 ? t("1 win") : t("{count} wins", { count });
}

/** What a player is ranked by: their money, or else their wins. */
export function scoreOf(report: Report, player: ShownPlayer): string {
  return hasMoney(report) ? signedMoney(player.balance, report.currency) : winsOf(player);
}

/** The small words under a name, as in "5 wins · took the jai alai". */
export function featsOf(report: Report, player: ShownPlayer): string {
  const feats = [
    hasMoney(report) && player.wins && winsOf(player),
    player.pots && t("took the jai alai"),
  ];
  return feats.filter(Boolean).join(" · ");
}

export function debtInWords(report: Report, { payer, receiver, cents }: ShownDebt): string {
  return t("{payer} pays {receiver} {amount}", {
    payer: nameIn(report, payer),
    receiver: nameIn(report, receiver),
    amount: money(cents, report.currency),
  });
}

export function debtStateInWords({ state }: ShownDebt): string {
  if (state === "paid") return t("Paid");
  return state === "carried" ? t("Carried over") : "";
}

export const isOpen = ({ state = "open" }: ShownDebt) => state === "open";

/** Whether a debt of this player's went on to the next night, so that they are not square. */
export function wasCarried({ debts = [] }: Report, player: number): boolean {
  return debts.some(
    (debt) => debt.state === "carried" && [debt.payer, debt.receiver].includes(player),
  );
}

export function handleInWords({ service, handle }: Handle): string {
  return [service, handle].filter(Boolean).map(isolated).join(" ");
}

/** Where the jai alai's money is. Empty if there is none. */
export function potInWords(report: Report): string {
  if (!report.pot) return "";
  const amount = money(report.pot, report.currency);
  if (typeof report.holder !== "number") return t("In the jai alai: {amount}", { amount });
  return t("{name} holds the jai alai: {amount}", { name: nameIn(report, report.holder), amount });
}

/** Turns a hand such as "123m 99s" into groups to draw. */
export function groupsOf({ sets, winning, jokers = [] }: ShownHand): DrawnGroup[] {
  const groups: DrawnGroup[] = [];
  let start = 0;
  for (const set of sets.split(" ")) {
    const runs = [...set.matchAll(/(\d+)(\D)/g)];
    const tiles = runs.flatMap(([, numbers = "", suit]) => [...numbers].map((one) => one + suit));
    groups.push({
      tiles,
      winning: typeof winning === "number" ? winning - start : null,
      jokers: jokers.map((place) => place - start),
    });
    start += tiles.length;
  }
  return groups;
}
