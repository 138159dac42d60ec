// The foot of every win and tie: who pays what, and the one tap that enters exactly that.
import { useState } from "preact/hooks";
import type { Amount, EntryView, UnpaidKong } from "../../api/types.gen";
import { t } from "../../lib/i18n";
import { finish } from "../../lib/router";
import { money, signedMoney } from "../../state/money";
import { rules } from "../../state/rules";
import { nameOf, table } from "../../state/table";
import { type EventOf, type Moment, post, type TableEvent } from "../../sync/outbox";
import { usePreview } from "../../sync/use-preview";
import { Button, Card, Grid, Notice, Shares } from "../../ui";
import "./win.css";

type Declared = EventOf<"declared">;

function soleWinner(entry: EntryView): number | undefined {
  return entry.wins.length === 1 ? entry.wins[0]?.player : undefined;
}

function sharesOf(entry: EntryView, amounts: Amount[]) {
  const winner = soleWinner(entry);
  const others = amounts.filter(({ account, cents }) => account !== winner && cents !== 0);
  const allPay = winner !== undefined && others.every(({ cents }) => cents < 0);
  const shares = others.map(({ account, cents }) => ({
    label: nameOf(account),
    amount: allPay ? money(-cents) : signedMoney(cents),
  }));
  const markers = winner === undefined ? 0 : (entry.wins[0]?.markers ?? 0);
  if (markers > 0) {
    shares.push({ label: markers === 1 ? t("Marker") : t("Markers"), amount: `+${markers}` });
  }
  return shares;
}

function confirmingWords(entry: EntryView, amounts: Amount[]): string {
  const winner = soleWinner(entry);
  if (winner === undefined) return t("Enter it");
  const cents = amounts.find(({ account }) => account === winner)?.cents ?? 0;
  if (cents <= 0) return t("{name} wins", { name: nameOf(winner) });
  return t("{name} collects {amount}", { name: nameOf(winner), amount: money(cents) });
}

function KongQuestion(props: { kong: UnpaidKong; onAnswer(add: Declared | null): void }) {
  const { words, player, could_be } = props.kong;
  const named = (what: string) => rules.value.instants.find(({ id }) => id === what)?.name ?? what;
  return (
    <Card tone="ask">
      <strong>{words}</strong>
      <Grid columns={could_be.length + 1}>
        {could_be.map((what) => (
          <Button key={what} onClick={() => props.onAnswer({ kind: "declared", player, what })}>
            {t("Add {what}", { what: named(what) })}
          </Button>
        ))}
        <Button onClick={() => props.onAnswer(null)}>{t("It was paid")}</Button>
      </Grid>
    </Card>
  );
}

interface Props {
  /** The win, tie or correction comes last. Null while something is unsaid. */
  events: TableEvent[] | null;
  moment: Moment;
  /** The button's words while `events` is null, such as "Who threw it?". */
  lacking?: string;
  note?: string;
  /** Runs once the entry is taken or queued. By default it returns to the table. */
  onDone?(): unknown;
}

export function Collect({ events, moment, lacking, note, onDone = finish }: Props) {
  // Answers about kongs that were never entered hold only for the events that raised them.
  const about = JSON.stringify(events);
  const [said, setSaid] = useState({ about, kongs: [] as (Declared | null)[] });
  const kongs = said.about === about ? said.kongs : [];
  const added = kongs.filter((kong) => kong !== null);
  const all = events && [...added, ...events];

  const { preview, shown, refusal, ready, offline } = usePreview(all, moment);
  const unpaid = preview?.unpaid[kongs.length - added.length];
  const correcting = events?.at(-1)?.kind === "correct";
  const amounts = (correcting ? shown?.entry.amounts : shown?.amounts) ?? [];

  async function enter(): Promise<void> {
    if (all && (await post(all, { ...moment, note, quote: preview?.quote }))) await onDone();
  }

  if (unpaid) {
    const answer = (add: Declared | null) => setSaid({ about, kongs: [...kongs, add] });
    return <KongQuestion kong={unpaid} onAnswer={answer} />;
  }
  // The amounts include whatever else the win sets off, such as the jai alai.
  const besides = shown?.entry.parts
    .slice(1)
    .map((part) => part.words)
    .join(" · ");
  let words = events ? t("Enter it") : (lacking ?? t("Enter it"));
  if (shown) words = confirmingWords(shown.entry, amounts);
  return (
    <>
      {refusal && <Notice tone="error">{refusal.message}</Notice>}
      {events && offline && table.value?.for_money && (
        <p class="muted centred">{t("The amounts will follow once this is sent.")}</p>
      )}
      {besides && <p class="muted small centred">{besides}</p>}
      {shown && <Shares items={sharesOf(shown.entry, amounts)} />}
      <Button kind="main" disabled={!ready} onClick={enter}>
        {words}
      </Button>
    </>
  );
}
