// The table's main screen: the standings, the newest entry, and the Mahjong! button.
import { useState } from "preact/hooks";
import type { TableView } from "../../api/types.gen";
import { PlayerSheet } from "../../features/entries/player-sheet";
import { WaitingEntries } from "../../features/entries/waiting-entries";
import { photographFor } from "../../features/hand-photo/take-photo";
import { Standings } from "../../features/money/standings";
import { joinNextNight, playAgain } from "../../features/nights/play-again";
import { t } from "../../lib/i18n";
import { platform } from "../../lib/platform";
import { go } from "../../lib/router";
import { me } from "../../state/player";
import { table } from "../../state/table";
import { handNow, queued } from "../../sync/queue";
import { Bar, BarButton, Button } from "../../ui";
import { TableMenu } from "./menu";
import { Result } from "./result";
import { WhoAreYou } from "./who-are-you";

function MainButton({ view }: { view: TableView }) {
  if (view.next_token) {
    return (
      <Button kind="main" onClick={joinNextNight}>
        {t("Join the new night")}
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

export function Table() {
  const [open, setOpen] = useState<number | "menu" | null>(null);
  const view = table.value;
  if (!view) return null;
  if (me.value === undefined) return <WhoAreYou view={view} />;
  const close = () => setOpen(null);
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
          onPlayer={view.ended ? showStatement : setOpen}
          onJoker={() => go("joker")}
        />
        {platform.TableExtras && <platform.TableExtras />}
        {queued.value.length > 0 ? <WaitingEntries /> : <Result view={view} />}
      </div>
      <nav class="dock">
        {view.ended ? (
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
