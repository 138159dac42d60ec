// The card under the table: what the newest entry means for this phone's player, and its Undo.
import type { EntryView, TableView } from "../../api/types.gen";
import { Amounts, CoinList } from "../../features/money/amounts";
import { changesOf, outcomeOf } from "../../features/money/outcome";
import { sourceOf, WinTiles, worthOf } from "../../features/money/win-view";
import { rich, t } from "../../lib/i18n";
import { me } from "../../state/player";
import { nameOf } from "../../state/table";
import { post } from "../../sync/outbox";
import { Button, Fit } from "../../ui";

const STILL_NEWS_MS = 5 * 60_000;

/** Returns an entry's words, after those of the win or the kongs that the same tap was about. */
function wordsOf({ along = [], words }: EntryView): string {
  return [...along, words].join(" · ");
}

/** Returns the line under the headline: a win's ambitions and thrower, or the entry's own words. */
function reasonOf(entry: EntryView, reader: number | null): string {
  const [win] = entry.wins;
  if (!win || entry.wins.length > 1) return wordsOf(entry);
  if (entry.false_callers.length > 0) return `${wordsOf(entry)} · ${worthOf(win)}`;
  const how = win.how.join(" ");
  const source = sourceOf(win, reader);
  const isSaid = win.discarder === null && (how !== "" || win.ambitions.includes(source));
  const thrown = isSaid ? "" : source;
  const more = [...entry.parts.slice(1).map((part) => part.words), ...(entry.along ?? [])];
  const what = [worthOf(win), ...more, thrown].filter(Boolean).join(" · ");
  return how ? t("{first}. {next}", { first: what, next: how }) : what;
}

/** Returns a recent payment that the newest entry replaced on the card, perhaps before it was read. */
function earlierOutcome(view: TableView, newest: EntryView, reader: number | null) {
  if (newest.wins.length > 0 && !view.cash) return null;
  if (newest.event?.kind === "cash_out") return null; // its coins include that payment
  for (const entry of view.recent.slice(1)) {
    if (Math.abs(Date.parse(newest.at) - Date.parse(entry.at)) > STILL_NEWS_MS) return null;
    if (entry.voided_by !== null || entry.corrected_by !== null) return null;
    const worthKeeping = view.cash || entry.wins.length > 0;
    const outcome = worthKeeping && outcomeOf(changesOf(entry, view.cash), reader);
    if (outcome) return outcome;
  }
  return null;
}

function drawsOnThePot({ parts }: EntryView): boolean {
  return parts.some(({ amounts }) =>
    amounts.some(({ account, cents }) => account < 0 && cents < 0),
  );
}

/** Voids all that the newest tap entered. That is "Restore" if the tap was itself an Undo. */
function TakeBack({ view, entry }: { view: TableView; entry: EntryView }) {
  const { line, event, together, is_undo: isUndo } = entry;
  if (event?.kind !== "void" && line !== view.undo?.line) return null;
  const lastFirst = [...together].reverse();
  return (
    <Button
      kind="link"
      class="take-back"
      icon={isUndo ? "redo" : "undo"}
      onClick={() => post(lastFirst.map((each) => ({ kind: "void", line: each })))}
    >
      {isUndo ? t("Restore") : t("Undo")}
    </Button>
  );
}

export function Result({ view }: { view: TableView }) {
  const [entry] = view.recent;
  if (!entry) return null;
  const reader = me.value ?? null;
  const changes = changesOf(entry, view.cash);
  const [win] = entry.wins;
  const opening = entry.event === null;
  let outcome = opening && !view.cash ? null : outcomeOf(changes, reader);
  const concernsReader = changes.some(({ account }) => account === reader);
  const inTheHand = reader !== null && entry.seats.includes(reader);
  if (win && changes.length > 0 && inTheHand && !concernsReader) outcome = t("You pay nothing");
  if (win && entry.wins.length === 1) outcome ??= t("{name} wins", { name: nameOf(win.player) });
  const earlier = earlierOutcome(view, entry, reader);
  const coins = entry.moves.filter(
    ({ payer, receiver }) => !concernsReader || payer === reader || receiver === reader,
  );
  const movesCoins = view.cash || ["cash_out", "handover"].includes(entry.event?.kind ?? "");
  const headlineSaysAll =
    concernsReader &&
    coins.length === 1 &&
    (coins[0]?.receiver ?? -1) >= 0 &&
    coins[0]?.payer === reader;

  return (
    <section class={`result ${win ? "won" : ""}`} aria-live="polite" key={entry.line}>
      <div class="spread">
        <h2 class={outcome ? "large" : ""}>
          <Fit wraps>{outcome ?? wordsOf(entry)}</Fit>
        </h2>
        <TakeBack view={view} entry={entry} />
      </div>
      {outcome && <p class="muted small">{reasonOf(entry, reader)}</p>}
      {entry.note && <p class="muted small">{entry.note}</p>}
      {movesCoins && !headlineSaysAll && <CoinList coins={coins} />}
      {!movesCoins && !concernsReader && !opening && <Amounts amounts={changes} />}
      {win && <WinTiles win={win} size="row" />}
      {view.cash && drawsOnThePot(entry) && win && (
        <p class="muted small">{t("Move only these coins: the jai alai is counted in.")}</p>
      )}
      {earlier && (
        <p class="earlier small">
          {view.cash
            ? rich("Before that: {words}", { words: earlier })
            : rich("The last win: {words}", { words: earlier })}
        </p>
      )}
      {opening && !view.cash && view.pot > 0 && (
        <p class="muted">{t("The antes are in the jai alai.")}</p>
      )}
      {opening && <p class="muted">{t("Tap a player to enter something for them.")}</p>}
    </section>
  );
}
