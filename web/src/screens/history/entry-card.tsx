import type { EntryView } from "../../api/types.gen";
import { Amounts, CoinList } from "../../features/money/amounts";
import { WinTiles, worthOf } from "../../features/money/win-view";
import { t } from "../../lib/i18n";
import { timeOf } from "../../lib/time";

const MOVES_ONLY_DEBTS = ["paid", "cash_out", "handover", "carry_over", "moved_on", "brought"];

function markOf(entry: EntryView): string {
  if (entry.voided_by !== null) return t("undone");
  if (entry.paid) return t("paid");
  return entry.corrected_by === null ? "" : t("corrected");
}

/** Draws one row of History. It uses only inline elements, because it sits inside a button. */
export function EntrySummary({ entry, cash }: { entry: EntryView; cash: boolean }) {
  const mark = markOf(entry);
  const handedOver = MOVES_ONLY_DEBTS.includes(entry.event?.kind ?? "");
  return (
    <>
      <span class="spread">
        <strong class="what">{entry.words}</strong>
        {mark ? (
          <span class="badge">{mark}</span>
        ) : (
          <span class="when muted small">{timeOf(entry.at)}</span>
        )}
      </span>
      {entry.wins.map((win) => (
        <span key={win.player} class="its-win">
          <span class="muted">{worthOf(win)}</span>
          <WinTiles win={win} size="row" />
        </span>
      ))}
      {entry.note && <span class="muted">{entry.note}</span>}
      {cash && entry.corrected_by !== null && entry.moves.length > 0 && (
        <span class="muted small">{t("Handed over before the correction:")}</span>
      )}
      {cash || handedOver ? <CoinList coins={entry.moves} /> : <Amounts amounts={entry.amounts} />}
    </>
  );
}
