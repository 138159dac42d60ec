// Money that moved, drawn.
import type { Amount, Coins } from "../api/types.gen";
import { nameOf } from "../app/here";
import { gainOrLoss, signedMoney } from "../app/money";
import { Fit } from "../ui";

export function Signed({ cents, currency }: { cents: number; currency?: string }) {
  return <Fit class={`amount ${gainOrLoss(cents)}`}>{signedMoney(cents, currency)}</Fit>;
}

/** Whoever gains comes first. */
export function Amounts({ amounts }: { amounts: Amount[] }) {
  const moved = amounts.filter(({ cents }) => cents !== 0).sort((a, b) => b.cents - a.cents);
  if (moved.length === 0) return null;
  return (
    <span class="amounts">
      {moved.map(({ account, cents }) => (
        <span key={account}>
          <Fit>{nameOf(account)}</Fit> <Signed cents={cents} />
        </span>
      ))}
    </span>
  );
}

export function CoinList({ coins }: { coins: Coins[] }) {
  return (
    <span class="coin-list">
      {coins.map(({ words }) => (
        <span key={words}>{words}</span>
      ))}
    </span>
  );
}

/** As an event names them. */
export function transfersOf(coins: Coins[]) {
  return coins.map(({ payer, receiver, cents }) => ({ payer, receiver, cents }));
}
