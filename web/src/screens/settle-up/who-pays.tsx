// Who pays whom. A row that is paid, on any phone, stays in its place with a tick.
import type { SettleUp, ShownDebt, TableView } from "../../api/types.gen";
import { editHandle } from "../../features/sharing/handles";
import { PaidButton } from "../../features/sharing/paid-button";
import { DebtCard } from "../../features/sharing/report-parts";
import { debtInWords, isOpen } from "../../features/sharing/report-words";
import { t } from "../../lib/i18n";
import { post } from "../../sync/outbox";
import { queued } from "../../sync/queue";
import { Label, Waiting } from "../../ui";

/** At a cash table only the night's end, or its reopening, can leave coins to hand over. */
function CashTable({ view }: { view: TableView }) {
  const [newest] = view.recent;
  const coins = ["end", "resume"].includes(newest?.event?.kind ?? "") ? (newest?.moves ?? []) : [];
  if (coins.length === 0) return <Square view={view} />;
  return (
    <>
      <Label>{t("Hand over these coins")}</Label>
      {coins.map(({ words }) => (
        <DebtCard key={words} words={words} settled={false} />
      ))}
    </>
  );
}

function Square({ view }: { view: TableView }) {
  if (!view.ended && view.pot > 0) return null;
  return <h2 class="headline">{t("Everyone is square.")}</h2>;
}

function Debt({ night, debt, place }: { night: SettleUp; debt: ShownDebt; place: number }) {
  const { report, revision } = night;
  const { payer, receiver, cents } = debt;
  const words = debtInWords(report, debt);
  const person = report.players[receiver];
  const isFirstOfTheirs = report.debts?.findIndex((one) => one.receiver === receiver) === place;
  const addHandle =
    person && isFirstOfTheirs
      ? { label: t("Add where to pay"), run: () => editHandle(receiver, person) }
      : undefined;
  const transfers = [{ payer, receiver, cents }];
  return (
    <DebtCard
      words={words}
      why={debt.why}
      settled={!isOpen(debt)}
      handle={person?.handle}
      addHandle={addHandle}
    >
      <PaidButton
        words={words}
        state={debt.state}
        disabled={queued.value.length > 0} // the amounts may yet change
        onMark={() => post({ kind: "handover", transfers }, { seen: revision })}
        onUnmark={() => post({ kind: "void", line: night.settled_by[place] ?? 0 })}
      />
    </DebtCard>
  );
}

export function WhoPays({ view, night }: { view: TableView; night: SettleUp }) {
  if (view.cash) return <CashTable view={view} />;
  const debts = night.report.debts ?? [];
  // A night that has just ended has no debts in its last answer, though it will in the next.
  if (debts.length === 0 && night.revision < view.revision) return <Waiting />;
  if (debts.length === 0) return <Square view={view} />;
  const allPaid = debts.every(({ state }) => state === "paid");
  return (
    <>
      <Label>{allPaid ? t("Everyone is square.") : t("Who pays whom")}</Label>
      {debts.map((debt, place) => (
        <Debt key={place} night={night} debt={debt} place={place} />
      ))}
    </>
  );
}
