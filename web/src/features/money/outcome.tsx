// What an entry means for one reader, in the fewest words: "You pay Ben ₱50".
import type { ComponentChildren } from "preact";
import type { Amount, EntryView } from "../../api/types.gen";
import { rich } from "../../lib/i18n";
import { money } from "../../state/money";
import { nameOf } from "../../state/table";

/** At a cash table the coins are what matters, and an undo moves coins too. A correction has no
 * amounts of its own: its coins are the difference that it made. */
export function changesOf(entry: EntryView, cash: boolean): Amount[] {
  if (!cash && entry.event?.kind !== "correct") {
    return entry.amounts.filter(({ cents }) => cents !== 0);
  }
  const sums = new Map<number, number>();
  for (const { payer, receiver, cents } of entry.moves) {
    sums.set(payer, (sums.get(payer) ?? 0) - cents);
    sums.set(receiver, (sums.get(receiver) ?? 0) + cents);
  }
  return [...sums]
    .map(([account, cents]) => ({ account, cents }))
    .filter(({ cents }) => cents !== 0);
}

/** Null if no money moved, or if it cannot be put in a few words. */
export function outcomeOf(changes: Amount[], reader: number | null): ComponentChildren | null {
  const mine = changes.find(({ account }) => account === reader)?.cents ?? 0;
  const gainers = changes.filter(({ cents }) => cents > 0);
  const sole = gainers.length === 1 && (gainers[0]?.account ?? -1) >= 0 ? gainers[0] : undefined;
  const paid = <span class="amount loss">{money(-mine)}</span>;
  const gained = (cents: number) => <span class="amount gain">{money(cents)}</span>;

  if (mine > 0) return rich("You collect {amount}", { amount: gained(mine) });
  if (mine < 0 && sole && !changes.some(({ account }) => account < 0)) {
    return rich("You pay {name} {amount}", { name: nameOf(sole.account), amount: paid });
  }
  if (mine < 0) return rich("You pay {amount}", { amount: paid });
  if (!sole) return null;
  return rich("{name} collects {amount}", {
    name: nameOf(sole.account),
    amount: gained(sole.cents),
  });
}
