// What an entry means for one reader, in the fewest words: "You pay Ben ₱50".
import type { ComponentChildren } from "preact";
import type { Amount, EntryView } from "../../api/types.gen";
import { rich } from "../../lib/i18n";
import { money } from "../../state/money";
import { nameOf } from "../../state/table";

// These move coins or debts, and have no amounts in tonight's standings.
const ONLY_COINS = ["correct", "cash_out", "brought"];

/**
 * Returns what each account gains by an entry. That is the coins that its request called for, at a
 * cash table and for a win that was entered with a kong.
 */
export function changesOf(entry: EntryView, cash: boolean): Amount[] {
  const isWinWithMore = entry.wins.length > 0 && Boolean(entry.along?.length);
  if (!cash && !isWinWithMore && !ONLY_COINS.includes(entry.event?.kind ?? "")) {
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

/** Returns the headline for one reader, or null if no money moved or it takes more words. */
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
