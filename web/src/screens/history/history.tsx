// History: a night's entries, grouped by hand, to undo, correct or add to.
import { useEffect, useState } from "preact/hooks";
import { type ApiError, asApiError, call } from "../../api";
import type { Entries, EntryView } from "../../api/types.gen";
import { confirmEntry } from "../../features/entries/confirm-entry";
import { type Past, pastOf } from "../../features/entries/past-table";
import { PlayerSheet } from "../../features/entries/player-sheet";
import { WaitingEntries } from "../../features/entries/waiting-entries";
import { language, t } from "../../lib/i18n";
import { go } from "../../lib/router";
import { nameOf, table, token } from "../../state/table";
import { moment, queued } from "../../sync/queue";
import { ask, BarButton, Button, Screen, Waiting } from "../../ui";
import { EntrySummary } from "./entry-card";
import { EntrySheet } from "./entry-sheet";
import "./history.css";

function pageBefore({ entries }: Entries): Promise<Entries> {
  return call("tables.history", { token: token.value ?? "", before: entries.at(-1)?.line });
}

async function readPages(pages: number): Promise<Entries> {
  let read = await call("tables.history", { token: token.value ?? "" });
  for (let page = 1; page < pages && read.more; page += 1) {
    const earlier = await pageBefore(read);
    read = { ...earlier, entries: [...read.entries, ...earlier.entries] };
  }
  return read;
}

/** Groups entries by hand, the newest first. An entry that came late is in the hand it was for. */
function byHand(entries: EntryView[]): [hand: number, entries: EntryView[]][] {
  const hands = [...new Set(entries.map(({ hand }) => hand))].sort((a, b) => b - a);
  return hands.map((hand) => [hand, entries.filter((entry) => entry.hand === hand)]);
}

const isEnding = ({ event }: EntryView) => ["win", "tie", "draw"].includes(event?.kind ?? "");

const endsItsHand = (entry: EntryView) => isEnding(entry) && entry.voided_by === null;

/**
 * Returns a hand's entries, reading earlier pages until its ending is among them or none is left.
 * The loaded pages may hold only a late entry of that hand, which says nothing of how it ended.
 */
async function entriesOfHand(hand: number, loaded: Entries): Promise<EntryView[]> {
  const inTheHand = (page: Entries) => page.entries.filter((entry) => entry.hand === hand);
  const entries = inTheHand(loaded);
  let page = loaded;
  while (page.more && !entries.some(endsItsHand)) {
    page = await pageBefore(page);
    entries.push(...inTheHand(page));
  }
  return entries;
}

/** Asks what to add to a past hand. Returns the player to add for, or null for any other answer. */
async function askWhatToAdd(entries: EntryView[]): Promise<{ person: number; past: Past } | null> {
  const ending = entries.find(endsItsHand) ?? entries.find(isEnding) ?? entries[0];
  if (!ending) return null;
  const past = await pastOf(ending.line, true);
  const { hand, seats, facts } = ending;
  const title = t("Add to hand {hand}", { hand });
  const choices: { value: number | "win" | "doubles"; label: string }[] = seats.flatMap((value) =>
    value === null ? [] : [{ value, label: nameOf(value) }],
  );
  if (!entries.some(endsItsHand)) {
    choices.push({ value: "win", label: t("Mahjong!") });
  }
  if (past.rules.uses_doubles && !facts.doubles) {
    choices.push({ value: "doubles", label: t("Doubles on the dice") });
  }
  const choice = await ask({ title, columns: 2, choices });
  if (choice === "win") go("win", { beside: String(ending.line) });
  if (choice === "doubles") await confirmEntry(title, { kind: "doubles" }, { ...moment(), hand });
  return typeof choice === "number" ? { person: choice, past } : null;
}

export function History() {
  const [pages, setPages] = useState(1);
  const [read, setRead] = useState<Entries>();
  const [error, setError] = useState<ApiError>();
  const [open, setOpen] = useState<EntryView | null>(null);
  const [adding, setAdding] = useState<{ person: number; past: Past } | null>(null);
  const view = table.value;

  useEffect(() => {
    let wanted = true;
    readPages(pages).then(
      (entries) => wanted && setRead(entries),
      (failure) => wanted && setError(asApiError(failure)),
    );
    return () => {
      wanted = false;
    };
  }, [view?.revision, language.value, pages]);
  if (!view) return null;

  async function addTo(hand: number): Promise<void> {
    if (read) setAdding(await askWhatToAdd(await entriesOfHand(hand, read)));
  }

  const settle = view.for_money ? t("Settle up") : t("Scores");
  return (
    <Screen
      title={t("History")}
      class="history"
      action={<BarButton icon="coins" label={settle} showLabel onClick={() => go("settle")} />}
    >
      {queued.value.length > 0 && <WaitingEntries />}
      {!read && <Waiting error={error} retry={() => setPages(pages + 1)} />}
      {byHand(read?.entries ?? []).map(([hand, entries]) => (
        <section key={hand} class="stack" aria-label={t("Hand {hand}", { hand })}>
          <div class="spread heading">
            <h2>{t("Hand {hand}", { hand })}</h2>
            {hand < view.hand && !view.ended && (
              <Button
                kind="link"
                icon="plus"
                label={t("Add to hand {hand}", { hand })}
                onClick={() => addTo(hand)}
              >
                {t("Add")}
              </Button>
            )}
          </div>
          {entries.map((entry) => (
            <button
              key={entry.line}
              type="button"
              class={`card entry ${entry.voided_by === null ? "" : "undone"}`}
              onClick={() => setOpen(entry)}
            >
              <EntrySummary entry={entry} cash={view.cash} />
            </button>
          ))}
        </section>
      ))}
      {read?.more && <Button onClick={() => setPages(pages + 1)}>{t("Earlier entries")}</Button>}
      {open && <EntrySheet entry={open} cash={view.cash} onClose={() => setOpen(null)} />}
      {adding && <PlayerSheet view={view} {...adding} onClose={() => setAdding(null)} />}
    </Screen>
  );
}
