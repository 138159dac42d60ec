// The few lines that go into the group's chat with the picture.
import type { Report, ShownDebt } from "../../api/types.gen";
import { isolated, t } from "../../lib/i18n";
import { money } from "../../state/money";
import {
  debtInWords,
  debtStateInWords,
  handleInWords,
  isOpen,
  potInWords,
  ranked,
  scoreOf,
  standingsHeading,
  subtitleOf,
  titleOf,
} from "./report-words";

function fromBefore(report: Report): string[] {
  return report.players.flatMap(({ name, before }) => {
    if (!before) return [];
    const blanks = { name, amount: money(Math.abs(before), report.currency) };
    return before < 0 ? t("{name} owed {amount}", blanks) : t("{name} was owed {amount}", blanks);
  });
}

function debtLine(report: Report, debt: ShownDebt): string {
  const handle = report.players[debt.receiver]?.handle;
  const aside = isOpen(debt) ? handle && handleInWords(handle) : debtStateInWords(debt);
  return aside ? `${debtInWords(report, debt)} (${aside})` : debtInWords(report, debt);
}

function linkHeading({ scope }: Report): string {
  if (scope === "summary") return t("The night is too long for a link, so this is its summary:");
  return scope === "season" ? t("Night by night:") : t("Every hand, and why you pay what you pay:");
}

export function chatText(report: Report, link: string | null): string {
  const standings = ranked(report).map((one) => `${isolated(one.name)} ${scoreOf(report, one)}`);
  const section = (heading: string, lines: string[]) =>
    lines.length > 0 ? [heading, ...lines].join("\n") : "";
  const sections = [
    `${isolated(titleOf(report))}\n${subtitleOf(report)}`,
    section(standingsHeading(report), [...standings, potInWords(report)].filter(Boolean)),
    section(t("From before"), fromBefore(report)),
    section(t("Who pays whom"), report.debts?.map((debt) => debtLine(report, debt)) ?? []),
    section(report.money === "none" ? t("In full:") : linkHeading(report), link ? [link] : []),
  ];
  return sections.filter(Boolean).join("\n\n");
}
