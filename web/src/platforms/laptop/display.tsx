// For a TV or a tablet beside the table: the standings, the last win and what the camera sees.
import { useEffect, useState } from "preact/hooks";
import type { EntryView } from "../../api/types.gen";
import { WaitingEntries } from "../../features/entries/waiting-entries";
import { Amounts } from "../../features/money/amounts";
import { Standings } from "../../features/money/standings";
import { sourceOf, WinTiles, worthOf } from "../../features/money/win-view";
import { t } from "../../lib/i18n";
import { openTable } from "../../lib/router";
import { nameOf, names, table, token } from "../../state/table";
import { queued } from "../../sync/queue";
import { Bar, Fit } from "../../ui";
import { camera, Proposals } from "./proposals";

const BETWEEN_FRAMES_MS = 300;
const AFTER_A_FAILURE_MS = 1500;

function LivePicture() {
  const [frame, setFrame] = useState(0);
  const [wait, setWait] = useState<number | null>(null);
  const [shown, setShown] = useState(false);
  useEffect(() => {
    if (wait === null) return;
    const timer = setTimeout(() => {
      setWait(null);
      setFrame(Date.now());
    }, wait);
    return () => clearTimeout(timer);
  }, [wait]);
  function arrived(whole: boolean): void {
    setShown(whole);
    setWait(whole && !document.hidden ? BETWEEN_FRAMES_MS : AFTER_A_FAILURE_MS);
  }
  return (
    <img
      class="live"
      src={`/api/tables/${token.value}/live.jpg?at=${frame}`}
      alt={t("The marked areas of the mat, with tiles outlined")}
      hidden={!shown}
      onLoad={() => arrived(true)}
      onError={() => arrived(false)}
    />
  );
}

function LastWin({ entry }: { entry: EntryView }) {
  return (
    <section class={`result won ${entry.wins.length > 1 ? "tied" : ""}`} key={entry.line}>
      {entry.wins.map((win) => (
        <div key={win.player} class="stack">
          <h2>
            <Fit>{t("{name} won hand {hand}", { name: nameOf(win.player), hand: entry.hand })}</Fit>
          </h2>
          <p class="muted">{`${worthOf(win)} · ${sourceOf(win, null)}`}</p>
          <WinTiles win={win} size={entry.wins.length > 1 ? "row" : undefined} />
        </div>
      ))}
      <Amounts amounts={entry.amounts} />
    </section>
  );
}

export function Display() {
  const view = table.value;
  const next = view?.next_token;
  // Nobody is at the TV to tap "Join the new night".
  useEffect(() => {
    if (next) openTable(next, "display");
  }, [next]);
  if (!view) return null;
  const [latest] = view.recent;
  const gardens = camera.value?.gardens.filter(({ count }) => count > 0) ?? [];
  const counts = gardens.map(({ seat, count }) => `${names.value[seat]} ${count}`).join(" · ");
  return (
    <main class="screen display">
      <Bar
        title={view.name || t("Our table")}
        subtitle={view.ended ? t("ended") : t("hand {hand}", { hand: view.hand })}
      />
      <div class="halves">
        <Standings view={view} />
        <div class="news" aria-live="polite">
          {camera.value && <LivePicture />}
          {counts && <p>{t("Flowers that the camera sees: {counts}", { counts })}</p>}
          <Proposals />
          {queued.value.length > 0 && <WaitingEntries />}
          {view.last_win && <LastWin entry={view.last_win} />}
          {latest && latest.line !== view.last_win?.line && <p class="latest">{latest.words}</p>}
        </div>
      </div>
    </main>
  );
}
