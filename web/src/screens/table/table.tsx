// The table's main screen: the standings, the newest entry, and the Mahjong! button.
import { useState } from "preact/hooks";
import type { TableView } from "../../api/types.gen";
import { PlayerSheet } from "../../features/entries/player-sheet";
import { WaitingEntries } from "../../features/entries/waiting-entries";
import { photographFor } from "../../features/hand-photo/take-photo";
import { Standings } from "../../features/money/standings";
import { joinNextNight, playAgain } from "../../features/nights/play-again";
import { resolveCopyAndOpen } from "../../features/nights/two-copies";
import { t } from "../../lib/i18n";
import { platform } from "../../lib/platform";
import { go, goHome } from "../../lib/router";
import { me } from "../../state/player";
import { table, takesEntries, token } from "../../state/table";
import { handNow, queued } from "../../sync/queue";
import { Bar, BarButton, Button } from "../../ui";
import { TableMenu } from "./menu";
import { Result } from "./result";
import { WhoAreYou } from "./who-are-you";

function MainButton({ view }: { view: TableView }) {
  if (view.copy === "other") {
    return (
      <Button kind="main" onClick={() => resolveCopyAndOpen(token.value ?? "")}>
        {t("Compare the copies")}
      </Button>
    );
  }
  if (view.next_token) {
    return (
      <Button kind="main" onClick={joinNextNight}>
        {view.copy ? t("Open the one that counts") : t("Join the new night")}
      </Button>
    );
  }
  if (view.copy) {
    return (
      <Button kind="main" onClick={() => goHome()}>
        {t("Home")}
      </Button>
    );
  }
  if (view.ended) {
    return (
      <Button kind="main" onClick={() => playAgain()}>
        {t("Play again")}
      </Button>
    );
  }
  return (
    <Button kind="main" onClick={() => go("win")}>
      {t("Mahjong!")}
    </Button>
  );
}

/** Returns why a copy of a night takes no entries. */
function copyInWords(copy: NonNullable<TableView["copy"]>): string {
  if (copy === "other") return t("This copy went on differently, and does not count yet.");
  if (copy === "replaced") return t("Another copy of this night counts now.");
  return t("This is a copy to read. To play, scan the table's own QR code.");
}

function BelowTheSeats({ view }: { view: TableView }) {
  if (queued.value.length > 0) return <WaitingEntries />;
  if (!view.copy) return <Result view={view} />;
  return (
    <section class="result delayed">
      <h2>{copyInWords(view.copy)}</h2>
    </section>
  );
}

export function Table() {
  const [open, setOpen] = useState<number | "menu" | null>(null);
  const view = table.value;
  if (!view) return null;
  if (me.value === undefined && !view.copy) return <WhoAreYou view={view} />;
  const close = () => setOpen(null);
  const isOver = !takesEntries(view);
  const showStatement = view.for_money
    ? (person: number) => go("statement", { player: String(person) })
    : undefined;
  const actions = (
    <>
      {platform.TableActions && <platform.TableActions />}
      <BarButton icon="history" label={t("History")} onClick={() => go("history")} />
    </>
  );
  return (
    <main class="screen table">
      <Bar
        title={view.name || t("Our table")}
        subtitle={view.ended ? t("ended") : t("hand {hand}", { hand: handNow.value })}
        back="none"
        action={actions}
      />
      <div class="mat">
        <Standings
          view={view}
          onPlayer={isOver ? showStatement : setOpen}
          onJoker={isOver ? undefined : () => go("joker")}
        />
        {platform.TableExtras && <platform.TableExtras />}
        <BelowTheSeats view={view} />
      </div>
      <nav class="dock">
        {isOver ? (
          <BarButton
            icon="coins"
            label={view.for_money ? t("Settle up") : t("Scores")}
            showLabel
            onClick={() => go("settle")}
          />
        ) : (
          <BarButton
            icon="camera"
            label={t("Photo")}
            showLabel
            onClick={() => photographFor("hand")}
          />
        )}
        <MainButton view={view} />
        <BarButton icon="menu" label={t("More")} showLabel onClick={() => setOpen("menu")} />
      </nav>
      {open === "menu" && <TableMenu view={view} onClose={close} />}
      {typeof open === "number" && <PlayerSheet view={view} person={open} onClose={close} />}
    </main>
  );
}
