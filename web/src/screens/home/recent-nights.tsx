// What is still to pay, and the recent nights. They show at once, as they were last seen.
import { useEffect, useState } from "preact/hooks";
import { call, newId } from "../../api";
import type { RecentNight, ShownDebt } from "../../api/types.gen";
import { PaidButton } from "../../features/sharing/paid-button";
import { DebtCard } from "../../features/sharing/report-parts";
import { debtInWords, isOpen, ranked, scoreOf, titleOf } from "../../features/sharing/report-words";
import { isolated, language, t } from "../../lib/i18n";
import { saved } from "../../lib/local-storage";
import { platform } from "../../lib/platform";
import { go, openTable } from "../../lib/router";
import { shortDayOf } from "../../lib/time";
import { visitedTables } from "../../state/visited-tables";
import { lastTable } from "../../sync/receive-table";
import { Button, Label, Row } from "../../ui";

const DEBTS_AT_FIRST = 3;
const MOST_NIGHTS = 5;

const lastSeen = saved<RecentNight[]>("recent-nights", []);

/** A phone by itself lists all that it holds. On a laptop, a phone sees only its own tables. */
async function fetchNights(): Promise<RecentNight[]> {
  if (platform.kind === "phone") return (await call("sharing.all_recent", {})).nights;
  return (await call("sharing.recent", { tokens: visitedTables.value })).nights;
}

export function useRecentNights(): RecentNight[] {
  useEffect(() => {
    fetchNights().then(
      (nights) => {
        lastSeen.value = nights;
      },
      () => {}, // what was last seen stays
    );
  }, [lastTable.value?.token, language.value]);
  return lastSeen.value;
}

function Debt({ night, debt }: { night: RecentNight; debt: ShownDebt }) {
  const { token, report } = night;
  const { payer, receiver, cents } = debt;
  const [paidIn, setPaidIn] = useState<number>(); // the line that marked it

  async function post(event: { kind: "void"; line: number } | null): Promise<void> {
    const events = [
      event ?? { kind: "handover" as const, transfers: [{ payer, receiver, cents }] },
    ];
    const seen = event ? event.line : night.revision;
    const request = { token, id: newId(), events, seen, hand: report.played + 1 };
    const { question, lines } = await call("tables.post", request);
    // Another phone has changed the night meanwhile, and its own screen shows how.
    if (question || lines.length === 0) openTable(token, "settle");
    else setPaidIn(event ? undefined : lines[0]);
  }
  const words = debtInWords(report, debt);
  return (
    <DebtCard
      words={words}
      why={[isolated(titleOf(report)), shortDayOf(report.at ?? "")].filter(Boolean).join(", ")}
      settled={paidIn !== undefined}
      handle={report.players[receiver]?.handle}
    >
      <PaidButton
        words={words}
        paid={paidIn !== undefined}
        onMark={() => post(null)}
        onUnmark={() => post({ kind: "void", line: paidIn ?? 0 })}
      />
    </DebtCard>
  );
}

export function StillToPay({ nights }: { nights: RecentNight[] }) {
  const [showsAll, setShowsAll] = useState(false);
  const debts = nights
    .filter((night) => night.report.ended)
    .flatMap((night) => (night.report.debts ?? []).filter(isOpen).map((debt) => ({ night, debt })));
  if (debts.length === 0) return null;
  const shown = showsAll ? debts : debts.slice(0, DEBTS_AT_FIRST);
  return (
    <>
      <Label>{t("Still to pay")}</Label>
      {shown.map(({ night, debt }) => (
        <Debt key={[night.token, debt.payer, debt.receiver].join()} night={night} debt={debt} />
      ))}
      {shown.length < debts.length && (
        <Button kind="link" onClick={() => setShowsAll(true)}>
          {t("{count} more to pay", { count: debts.length - shown.length })}
        </Button>
      )}
    </>
  );
}

function NightRow({ night: { token, report } }: { night: RecentNight }) {
  const [leader] = ranked(report);
  const leads =
    leader && report.played > 0 && `${isolated(leader.name)} ${scoreOf(report, leader)}`;
  return (
    <Row
      title={<bdi>{titleOf(report)}</bdi>}
      detail={[shortDayOf(report.at ?? ""), leads].filter(Boolean).join(" · ")}
      onClick={() => openTable(token, report.ended ? "settle" : "")}
    />
  );
}

export function Nights({ nights }: { nights: RecentNight[] }) {
  if (nights.length === 0) return null;
  return (
    <div>
      <Label>{t("Nights")}</Label>
      {nights.slice(0, MOST_NIGHTS).map((night) => (
        <NightRow key={night.token} night={night} />
      ))}
      {nights.length > MOST_NIGHTS && Object.hasOwn(platform.routes, "nights") && (
        <Row title={t("All nights")} onClick={() => go("nights")} />
      )}
    </div>
  );
}
