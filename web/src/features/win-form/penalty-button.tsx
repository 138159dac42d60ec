// Offers the table's penalty for a call of Mahjong that does not win.
import { t } from "../../lib/i18n";
import { table } from "../../state/table";
import { Button } from "../../ui";
import { confirmEntry } from "../entries/confirm-entry";
import { nameAt } from "../hand-model/table-context";
import type { WinState } from "./use-win";

/** Whether a false call costs anything here and now. */
export function hasPenalty({ context }: WinState): boolean {
  return context.atTable && context.pastHand === null && Boolean(table.value?.prices.false_win);
}

export function PenaltyButton({ win }: { win: WinState }) {
  const { winner: player, moment } = win.draft;

  async function enterFalseCall(): Promise<void> {
    if (player === undefined || !moment) return;
    const title = t("{name}'s false Mahjong", { name: nameAt(win.context, player) });
    if (await confirmEntry(title, { kind: "false_win", player }, moment)) win.entered();
  }

  return (
    <Button
      disabled={player === undefined}
      detail={player === undefined && t("Who called it?")}
      onClick={enterFalseCall}
    >
      {t("Pay the penalty…")}
    </Button>
  );
}
