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
import type { TableEvent } from "../../sync/queue";
import { lastTable } from "../../sync/receive-table";
import { Button, Label, Row } from "../../ui";

const DEBTS_AT_FIRST = 3;
const MOST_NIGHTS = 5;

const lastSeen = saved<RecentNight[]>("recent-nights", []);

/** A phone by itself lists all that it holds. On a laptop, a phone sees only its own tables. */
async function refresh(): Promise<void> {
  const answer =
    platform.kind === "phone"
      ? await call("sharing.all_recent", {})
      : await call("sharing.recent", { tokens: visitedTables.value });
  lastSeen.value = answer.nights;
}

export function useRecentNights(): RecentNight[] {
  useEffect(() => {
    refresh().catch(() => {}); // what was last seen stays
  }, [lastTable.value?.token, language.value]);
  return lastSeen.value;
}

interface DebtOfNight {
  night: RecentNight;
  debt: ShownDebt;
  place: number; // among the night's debts
}

function Debt({ night, debt, place }: DebtOfNight) {
  const { token, report, revision } = night;
  const { payer, receiver, cents } = debt;

  async function post(event: TableEvent): Promise<void> {
    const request = {
      token,
      id: newId(),
      events: [event],
      seen: revision,
      hand: report.played + 1,
    };
    const { question } = await call("tables.post", request);
    // Another phone has changed the night meanwhile, and its own screen shows how.
    if (question) openTable(token, "settle");
    else await refresh();
  }
  const words = debtInWords(report, debt);
  return (
    <DebtCard
      words={words}
      why={[isolated(titleOf(report)), shortDayOf(report.at ?? "")].filter(Boolean).join(", ")}
      settled={!isOpen(debt)}
      handle={report.players[receiver]?.handle}
    >
      <PaidButton
        words={words}
        state={debt.state}
        onMark={() => post({ kind: "handover", transfers: [{ payer, receiver, cents }] })}
        onUnmark={() => post({ kind: "void", line: night.settled_by[place] ?? 0 })}
      />
    </DebtCard>
  );
}

const keyOf = ({ night, debt, place }: DebtOfNight) =>
  [night.token, place, debt.payer, debt.receiver].join();

export function StillToPay({ nights }: { nights: RecentNight[] }) {
  const [showsAll, setShowsAll] = useState(false);
  // A debt that was shown open keeps its row once it is settled, so that no other takes its place.
  const [seenOpen] = useState(() => new Set<string>());
  const all = nights
    .filter((night) => night.report.ended)
    .flatMap((night) => (night.report.debts ?? []).map((debt, place) => ({ night, debt, place })));
  for (const row of all) if (isOpen(row.debt)) seenOpen.add(keyOf(row));
  const rows = all.filter((row) => seenOpen.has(keyOf(row)));
  if (rows.length === 0) return null;
  const shown = showsAll ? rows : rows.slice(0, DEBTS_AT_FIRST);
  return (
    <>
      <Label>{t("Still to pay")}</Label>
      {shown.map((row) => (
        <Debt key={keyOf(row)} {...row} />
      ))}
      {shown.length < rows.length && (
        <Button kind="link" onClick={() => setShowsAll(true)}>
          {t("{count} more to pay", { count: rows.length - shown.length })}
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
