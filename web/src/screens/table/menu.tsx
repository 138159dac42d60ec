// The table's More: what can happen tonight, in eight items at most. The rest is in Settings.

import type { TableView } from "../../api/types.gen";
import { confirmEntry } from "../../features/entries/confirm-entry";
import { t } from "../../lib/i18n";
import { go, goHome } from "../../lib/router";
import { rules } from "../../state/rules";
import { takesEntries } from "../../state/table";
import { moment, post } from "../../sync/outbox";
import { tileName, WINDS } from "../../tiles";
import { ask, Button, Grid, Row, Sheet, Switch } from "../../ui";

interface Props {
  view: TableView;
  onClose(): void;
}

async function askForRoundWind(): Promise<void> {
  const began = moment();
  const choices = WINDS.map((wind) => ({ value: wind, label: tileName(wind) }));
  const wind = await ask({ title: t("Round wind"), columns: 4, choices });
  if (wind) await post({ kind: "round_wind", wind }, began);
}

function DuringPlay({ view, onClose }: Props) {
  const { uses_doubles, has_rounds } = rules.value;
  function closeThen(action: () => unknown): () => unknown {
    return () => {
      onClose();
      return action();
    };
  }
  const nobodyWon = () => confirmEntry(t("Did the wall run out?"), { kind: "draw" });
  const flipDoubles = () => post({ kind: "doubles", rolled: !view.facts.doubles });
  return (
    <>
      <Grid columns={2}>
        <Button onClick={() => go("tie")}>{t("Tied Mahjong")}</Button>
        <Button onClick={closeThen(nobodyWon)}>{t("Nobody won")}</Button>
        <Button onClick={() => go("help")}>{t("Help with my hand")}</Button>
        <Button icon="dice" onClick={() => go("dice")}>
          {t("Dice")}
        </Button>
        <Button icon="people" onClick={() => go("seats")}>
          {t("Seats")}
        </Button>
        <Button icon={view.for_money ? "coins" : "chart"} onClick={() => go("settle")}>
          {view.for_money ? t("Settle up") : t("Scores")}
        </Button>
      </Grid>
      {uses_doubles && (
        <Switch
          label={t("Doubles on the dice")}
          checked={view.facts.doubles}
          onChange={closeThen(flipDoubles)}
        />
      )}
      {has_rounds && (
        <Row
          icon="tile"
          title={t("Round wind")}
          end={tileName(view.facts.round_wind)}
          onClick={closeThen(askForRoundWind)}
        />
      )}
    </>
  );
}

function AfterTheNight() {
  return (
    <>
      <Row icon="chart" title={t("Season")} onClick={() => go("season")} />
      <Row icon="home" title={t("Home")} onClick={() => goHome()} />
    </>
  );
}

export function TableMenu({ view, onClose }: Props) {
  return (
    <Sheet title={t("More")} onClose={onClose} class="menu">
      {takesEntries(view) ? <DuringPlay view={view} onClose={onClose} /> : <AfterTheNight />}
      <Row icon="rules" title={t("Settings")} onClick={() => go("settings")} />
    </Sheet>
  );
}
