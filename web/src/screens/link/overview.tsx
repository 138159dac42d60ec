// The first screen of a link: what the reader pays, the standings, and who pays whom.
import type { Report, ShownDebt } from "../../api/types.gen";
import {
  copyHandle,
  DebtCard,
  HandleWords,
  HighlightCard,
  Results,
} from "../../features/sharing/report-parts";
import {
  debtInWords,
  debtStateInWords,
  hasMoney,
  isOpen,
  nameIn,
  playedInWords,
  titleOf,
  wasCarried,
} from "../../features/sharing/report-words";
import { Headline } from "../../features/sharing/statement";
import { readerName } from "../../features/sharing/this-phone";
import { t } from "../../lib/i18n";
import { go } from "../../lib/router";
import { dayAndTimeOf, shortDayOf } from "../../lib/time";
import { money } from "../../state/money";
import { Button, Choice, Label, Notice, Screen } from "../../ui";
import { KeepScore } from "./keep-score";

function asItStood(report: Report): string {
  const [when, played] = [dayAndTimeOf(report.sent_at ?? ""), playedInWords(report)];
  const stood = when ? t("As it stood on {when}, after {played}.", { when, played }) : "";
  return report.sent_by ? `${stood} ${t("Sent by {name}.", { name: report.sent_by })}` : stood;
}

function endingInWords(report: Report, player: number): string {
  const due = report.players[player]?.due ?? 0;
  const isFinal = report.money !== "cash" && Boolean(report.debts);
  if (due === 0) return wasCarried(report, player) ? t("Carried over") : t("You are square");
  if (due > 0) return isFinal ? t("You collect") : t("You are up");
  return isFinal ? t("You pay") : t("You are down");
}

interface YoursProps {
  report: Report;
  player: number;
  onWhy?(): void;
}

/** What the reader pays or collects. One debt is named with its receiver and their handle. */
function Yours({ report, player, onWhy }: YoursProps) {
  const due = report.players[player]?.due ?? 0;
  const amount = due === 0 ? "" : money(Math.abs(due), report.currency);
  const owed = report.debts?.filter((debt) => debt.payer === player && isOpen(debt)) ?? [];
  const only = owed.length === 1 ? owed[0] : undefined;
  const handle = only && report.players[only.receiver]?.handle;
  const words = only
    ? t("You pay {name}", { name: nameIn(report, only.receiver) })
    : endingInWords(report, player);
  return (
    <section class="yours">
      <Headline words={words} amount={amount} />
      <div class="spread">
        {handle && (
          <button type="button" class="copy" onClick={() => copyHandle(handle)}>
            <HandleWords handle={handle} />
          </button>
        )}
        {onWhy && (
          <Button kind="link" onClick={onWhy}>
            {amount ? t("Why {amount}?", { amount }) : t("Your statement")}
          </Button>
        )}
      </div>
      {owed.length > 1 && <DebtCards report={report} debts={owed} />}
    </section>
  );
}

function DebtCards({ report, debts }: { report: Report; debts: ShownDebt[] }) {
  return (
    <div class="stack">
      {debts.map((debt, place) => (
        <DebtCard
          key={place}
          words={debtInWords(report, debt)}
          why={debt.why}
          settled={!isOpen(debt)}
          handle={isOpen(debt) ? report.players[debt.receiver]?.handle : null}
        >
          {!isOpen(debt) && <span class="debt-state">{debtStateInWords(debt)}</span>}
        </DebtCard>
      ))}
    </div>
  );
}

export function Overview({ report, code }: { report: Report; code: string }) {
  const names = report.players.map(({ name }) => name);
  const reader = names.indexOf(readerName.value);
  const hasStatements = Boolean(report.lines) && hasMoney(report);
  const openStatement = (player: number) => go("night", { n: code, player: String(player) });
  const asksWho = hasMoney(report) && ["night", "summary"].includes(report.scope);
  return (
    <Screen
      class="link"
      title={titleOf(report)}
      back="none"
      action={
        <span class="day">
          {report.scope === "season" ? t("Season") : shortDayOf(report.at ?? "")}
        </span>
      }
      footer={report.group && <KeepScore code={code} group={report.group} />}
    >
      <p class="muted small">{asItStood(report)}</p>
      {asksWho && (
        <Choice
          label={t("Which is you?")}
          columns={names.length > 4 ? 3 : undefined}
          options={names.map((name, player) => ({ value: player, label: name }))}
          value={reader}
          onChange={(player) => {
            readerName.value = names[player] ?? "";
          }}
        />
      )}
      {asksWho && reader >= 0 && (
        <Yours
          report={report}
          player={reader}
          onWhy={hasStatements ? () => openStatement(reader) : undefined}
        />
      )}
      <Results report={report} onPick={hasStatements ? openStatement : undefined} />
      {report.lines && (
        <Button kind="link" onClick={() => go("night", { n: code, hands: "1" })}>
          {report.scope === "season" ? t("Every night") : t("Every hand")}
        </Button>
      )}
      {report.scope === "summary" && (
        <Notice>
          {t("The night was too long for a link, so this is its summary.")}{" "}
          {report.group
            ? t("Keep score on this phone to see every statement.")
            : t("For every hand, ask the scorer to export it.")}
        </Notice>
      )}
      {report.debts && <Label>{t("Who pays whom")}</Label>}
      {report.debts && <DebtCards report={report} debts={report.debts} />}
      <HighlightCard label={t("Last hand")} hand={report.last} />
      <HighlightCard label={t("Best hand")} hand={report.best} />
    </Screen>
  );
}
