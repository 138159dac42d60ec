// The sheet that starts a group's next night: who is here, the jai alai, and each unpaid debt.
import { useState } from "preact/hooks";
import { call, newId, useAnswer } from "../../api";
import type { Coins, Offer } from "../../api/types.gen";
import { t } from "../../lib/i18n";
import { goHome } from "../../lib/router";
import { money } from "../../state/money";
import { ask, Button, Label, Notice, Row, Sheet, Switch } from "../../ui";
import { CoinList, transfersOf } from "../money/amounts";
import { type Seats, WhoIsHere } from "./who-is-here";
import "./play-again.css";

interface JaiAlaiProps {
  offer: Offer;
  keepPot: boolean;
  onKeepPot(keep: boolean): void;
  onHolder(player: number): void;
}

function JaiAlai({ offer, keepPot, onKeepPot, onHolder }: JaiAlaiProps) {
  if (offer.pot === 0) return null;
  const label = t("The {amount} jai alai and the markers go on", {
    amount: money(offer.pot, offer.currency),
  });
  const holder = offer.holders.find(({ player }) => player === offer.holder);
  async function chooseHolder(): Promise<void> {
    const choices = offer.holders.map(({ player, name }) => ({ value: player, label: name }));
    const player = await ask({ title: t("Who holds the jai alai?"), columns: 2, choices });
    if (player !== undefined) onHolder(player);
  }
  const heldBy = holder && t("{name} holds it", { name: holder.name });
  if (offer.ended) return <Row title={label} detail={heldBy} onClick={holder && chooseHolder} />;
  return (
    <>
      <Switch label={label} checked={keepPot} onChange={onKeepPot} />
      {keepPot && heldBy && <Row title={heldBy} onClick={chooseHolder} />}
      {!keepPot && offer.hand_back.length > 0 && (
        <Notice tone="ask">
          {t("First hand back these coins:")}
          <CoinList coins={offer.hand_back} />
        </Notice>
      )}
    </>
  );
}

/** A debt's mark is kept by its words, so a debt whose amount changes is unmarked again. */
function Debts(props: { tab: Coins[]; paid: string[]; onPaid(paid: string[]): void }) {
  const { tab, paid, onPaid } = props;
  if (tab.length === 0) return null;
  function row({ words }: Coins) {
    const isPaid = paid.includes(words);
    const label = isPaid ? t("Paid") : t("Mark paid");
    const flip = () => onPaid(isPaid ? paid.filter((other) => other !== words) : [...paid, words]);
    return (
      <div key={words} class="spread carried-debt">
        <span>{words}</span>
        <Button label={`${label}: ${words}`} pressed={isPaid} onClick={flip}>
          {label}
        </Button>
      </div>
    );
  }
  return (
    <>
      <Label>{t("Unpaid, and carried into tonight")}</Label>
      {tab.map(row)}
    </>
  );
}

interface Props {
  /** The group's newest night, and what it offered when the sheet opened. */
  token: string;
  first: Offer;
  onStarted(token: string): void;
  onClose(): void;
}

export function PlayAgainSheet({ token, first, onStarted, onClose }: Props) {
  const [id] = useState(newId);
  const [seats, setSeats] = useState<Seats>(first.seats);
  const [keepPot, setKeepPot] = useState(true);
  const [holder, setHolder] = useState<number>();
  const [paid, setPaid] = useState<string[]>([]);
  const asked = useAnswer("groups.offer", { token, keep_pot: keepPot, holder });
  const offer = asked.last ?? first;
  const people = [...first.seats, ...first.regulars].flatMap((name) => (name ? [name] : []));

  async function start(): Promise<void> {
    const isPaid = ({ words }: Coins) => paid.includes(words);
    try {
      const started = await call("groups.again", {
        token,
        id,
        seen: offer.revision,
        players: seats,
        keep_pot: keepPot,
        holder: offer.holder,
        carry: transfersOf(offer.tab.filter((debt) => !isPaid(debt))),
        paid: transfersOf(offer.tab.filter(isPaid)),
        afresh: offer.went_on !== null,
        nobody_played: offer.sent_away,
      });
      onStarted(started.token);
    } catch (error) {
      asked.retry(); // another phone may have changed the tab
      throw error;
    }
  }

  let promise: string | undefined;
  if (offer.sent_away) promise = t("Nobody has played since");
  if (offer.went_on) promise = t("With no debts from before");
  const footer = (
    <>
      <Button kind="main" detail={promise} disabled={asked.busy} onClick={start}>
        {t("Start the night")}
      </Button>
      {promise && (
        <Button kind="link" onClick={() => goHome("open")}>
          {t("Open the newer night")}
        </Button>
      )}
    </>
  );
  const question = offer.sent_away && t("The last night was sent on. Has anyone played since?");
  const stake = offer.stake > 0 && money(offer.stake, offer.currency);
  const warning = offer.went_on ?? question;
  return (
    <Sheet title={offer.name || t("Play again")} class="play-again" {...{ onClose, footer }}>
      {warning && <Notice tone="ask">{warning}</Notice>}
      <WhoIsHere seats={seats} people={people} onChange={setSeats} />
      <p class="muted">{[offer.rules_name, stake].filter(Boolean).join(" · ")}</p>
      {!offer.ended && <p class="muted">{t("The last night was never ended. This ends it.")}</p>}
      {!offer.went_on && (
        <JaiAlai offer={offer} keepPot={keepPot} onKeepPot={setKeepPot} onHolder={setHolder} />
      )}
      <Debts tab={offer.tab} paid={paid} onPaid={setPaid} />
    </Sheet>
  );
}
