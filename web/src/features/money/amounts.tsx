// Components that show signed amounts, and lists of who pays whom.
import type { Amount, Coins } from "../../api/types.gen";
import { gainOrLoss, signedMoney } from "../../state/money";
import { nameOf } from "../../state/table";
import { Fit } from "../../ui";

export function Signed({ cents, currency }: { cents: number; currency?: string }) {
  return <Fit class={`amount ${gainOrLoss(cents)}`}>{signedMoney(cents, currency)}</Fit>;
}

/** In the order that the players joined, and then the pot. */
export function Amounts({ amounts }: { amounts: Amount[] }) {
  const moved = amounts.filter(({ cents }) => cents !== 0);
  moved.sort((a, b) => Number(a.account < 0) - Number(b.account < 0) || a.account - b.account);
  if (moved.length === 0) return null;
  return (
    <span class="amounts">
      {moved.map(({ account, cents }) => (
        <span key={account}>
          <Fit class="muted">{nameOf(account)}</Fit> <Signed cents={cents} />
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
