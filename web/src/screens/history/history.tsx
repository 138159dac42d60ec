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
import { nameOf, table, takesEntries, token } from "../../state/table";
import { moment, queued } from "../../sync/queue";
import { ask, BarButton, Button, Screen, Waiting } from "../../ui";
import { EntrySummary } from "./entry-card";
import { EntrySheet } from "./entry-sheet";
import "./history.css";

async function readPages(at: string, pages: number): Promise<Entries> {
  let read = await call("tables.history", { token: at });
  for (let page = 1; page < pages && read.more; page += 1) {
    const earlier = await call("tables.history", { token: at, before: read.entries.at(-1)?.line });
    read = {
      entries: [...read.entries, ...earlier.entries],
      more: earlier.more,
      ended_hands: [...read.ended_hands, ...earlier.ended_hands],
    };
  }
  return read;
}

/** Groups entries by hand, the newest first. An entry that came late is in the hand it was for. */
function byHand(entries: EntryView[]): [hand: number, entries: EntryView[]][] {
  const hands = [...new Set(entries.map(({ hand }) => hand))].sort((a, b) => b - a);
  return hands.map((hand) => [hand, entries.filter((entry) => entry.hand === hand)]);
}

const isEnding = ({ event }: EntryView) => ["win", "tie", "draw"].includes(event?.kind ?? "");

interface Adding {
  person: number;
  past: Past;
}

/**
 * Asks what to add to a past hand. Returns the player to add for, or null for any other answer.
 * `hasEnded` comes from the table, since the hand's win may be on a page that is not loaded.
 */
async function askWhatToAdd(entries: EntryView[], hasEnded: boolean): Promise<Adding | null> {
  const ending = entries.find(isEnding) ?? entries[0];
  if (!ending) return null;
  const past = await pastOf(ending.line, true);
  const { hand, seats, facts } = ending;
  const title = t("Add to hand {hand}", { hand });
  const choices: { value: number | "win" | "doubles"; label: string }[] = seats.flatMap((value) =>
    value === null ? [] : [{ value, label: nameOf(value) }],
  );
  if (!hasEnded) {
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
  const [adding, setAdding] = useState<Adding | null>(null);
  const view = table.value;

  useEffect(() => {
    let wanted = true;
    readPages(token.value ?? "", pages).then(
      (entries) => wanted && setRead(entries),
      (failure) => wanted && setError(asApiError(failure)),
    );
    return () => {
      wanted = false;
    };
  }, [view?.revision, language.value, pages]);
  if (!view) return null;

  async function addTo(hand: number, entries: EntryView[]): Promise<void> {
    setAdding(await askWhatToAdd(entries, read?.ended_hands.includes(hand) ?? true));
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
            {hand < view.hand && takesEntries(view) && (
              <Button
                kind="link"
                icon="plus"
                label={t("Add to hand {hand}", { hand })}
                onClick={() => addTo(hand, entries)}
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
