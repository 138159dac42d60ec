// The footer of a win or a tie: who pays what, and the button that enters exactly that.
import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import type { Amount, EntryView, UnpaidKong } from "../../api/types.gen";
import { t } from "../../lib/i18n";
import { finish } from "../../lib/router";
import { money, signedMoney } from "../../state/money";
import { rules } from "../../state/rules";
import { nameOf, table } from "../../state/table";
import { type EventOf, type Moment, postOutcome, type TableEvent } from "../../sync/outbox";
import { usePreview } from "../../sync/use-preview";
import { Button, Notice, Shares } from "../../ui";
import type { TableContext } from "../hand-model/table-context";
import { QuestionCard } from "../hand-questions/question";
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

const instantName = (what: string) =>
  rules.value.instants.find(({ id }) => id === what)?.name ?? what;

function KongQuestion(props: { kong: UnpaidKong; onAnswer(add: Declared | null): void }) {
  const { words, player, could_be } = props.kong;
  const answers = (
    <>
      {could_be.map((what) => (
        <Button key={what} onClick={() => props.onAnswer({ kind: "declared", player, what })}>
          {t("Add {what}", { what: instantName(what) })}
        </Button>
      ))}
      <Button onClick={() => props.onAnswer(null)}>{t("It was paid")}</Button>
    </>
  );
  return <QuestionCard question={{ says: words, decides: false, answers }} />;
}

/** Away from a table, where nothing is posted: what each seat pays or collects. */
export function SharesBySeat(props: { payments: readonly number[]; context: TableContext }) {
  const {
    names,
    rules: { currency },
  } = props.context;
  const items = props.payments.flatMap((cents, seat) =>
    cents === 0 ? [] : [{ label: names[seat] ?? "", amount: signedMoney(cents, currency) }],
  );
  return items.length > 0 ? <Shares items={items} /> : null;
}

interface Props {
  /** The win, tie or correction comes last. Null while something is missing. */
  events: TableEvent[] | null;
  moment: Moment;
  /** The button's words while `events` is null, such as "Who threw it?". */
  lacking?: string;
  /** Keeps the button off, while something that may change the events is being worked out. */
  waits?: boolean;
  note?: string;
  /** Shown in place of the button if the table finds that the hand is not Mahjong. */
  ifNotMahjong?: ComponentChildren;
  /** Runs once the entry is taken, queued, or given up as one that is there already.
   * By default it returns to the table. */
  onDone?(): unknown;
}

/** Shows what the events would pay, asks about any kong that was never entered, and posts them. */
export function Collect(props: Props) {
  const { events, moment, lacking, waits, note, ifNotMahjong, onDone = finish } = props;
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
    if (!all) return;
    const outcome = await postOutcome(all, { ...moment, note, quote: preview?.quote });
    if (outcome !== "refused") await onDone();
  }

  if (unpaid) {
    const answer = (add: Declared | null) => setSaid({ about, kongs: [...kongs, add] });
    return <KongQuestion kong={unpaid} onAnswer={answer} />;
  }
  // The amounts include whatever else the win sets off, such as the jai alai.
  const alsoPaid = shown?.entry.parts.slice(1).map((part) => part.words) ?? [];
  const besides = [...(shown?.also_changed ?? []), ...alsoPaid].join(" · ");
  const answers = [
    ...added.map(({ what }) => t("With {what}", { what: instantName(what) })),
    ...(preview?.unpaid ?? []).map(({ could_be: [what = ""] }) =>
      t("{what}: paid already", { what: instantName(what) }),
    ),
  ];
  let words = events ? t("Enter it") : (lacking ?? t("Enter it"));
  if (shown) words = confirmingWords(shown.entry, amounts);
  return (
    <>
      {refusal && !waits && <Notice tone="error">{refusal.message}</Notice>}
      {events && offline && table.value?.for_money && (
        <p class="muted centred">{t("The amounts will follow once this is sent.")}</p>
      )}
      {kongs.length > 0 && (
        <div class="given-answer kong-answers">
          <span class="muted">{answers.join(" · ")}</span>
          <Button kind="link" onClick={() => setSaid({ about, kongs: [] })}>
            {t("Change")}
          </Button>
        </div>
      )}
      {shown && <Shares items={sharesOf(shown.entry, amounts)} />}
      {ifNotMahjong && refusal?.id === "ledger.not_mahjong" ? (
        ifNotMahjong
      ) : (
        <Button kind="main" detail={besides} disabled={!ready || waits} onClick={enter}>
          {words}
        </Button>
      )}
    </>
  );
}
