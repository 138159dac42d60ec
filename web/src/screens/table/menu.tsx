// The table's More: first what happens in a hand, then the night, then this phone.

import type { TableView } from "../../api/types.gen";
import { confirmEntry } from "../../features/entries/confirm-entry";
import { LanguageRow } from "../../features/language/language-button";
import { t } from "../../lib/i18n";
import { platform } from "../../lib/platform";
import { go, goHome } from "../../lib/router";
import { chooseMe } from "../../state/player";
import { rules } from "../../state/rules";
import { moment, post } from "../../sync/outbox";
import { tileName, WINDS } from "../../tiles";
import { ask, Button, Grid, Row, Sheet, Switch } from "../../ui";

async function askForRoundWind(): Promise<void> {
  const began = moment();
  const choices = WINDS.map((wind) => ({ value: wind, label: tileName(wind) }));
  const wind = await ask({ title: t("Round wind"), columns: 4, choices });
  if (wind) await post({ kind: "round_wind", wind }, began);
}

export function TableMenu({ view, onClose }: { view: TableView; onClose(): void }) {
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
    <Sheet title={t("More")} onClose={onClose} class="menu">
      <Grid columns={2}>
        {!view.ended && (
          <>
            <Button onClick={() => go("tie")}>{t("Tied Mahjong")}</Button>
            <Button onClick={closeThen(nobodyWon)}>{t("Nobody won")}</Button>
            <Button onClick={() => go("claim")}>{t("Who gets this discard?")}</Button>
            <Button onClick={() => go("help")}>{t("Help with my hand")}</Button>
            <Button icon="dice" onClick={() => go("dice")}>
              {t("Dice")}
            </Button>
            <Button icon="people" onClick={() => go("seats")}>
              {t("Seats")}
            </Button>
          </>
        )}
        <Button icon="coins" onClick={() => go("settle")}>
          {view.for_money ? t("Settle up") : t("Scores")}
        </Button>
        <Button icon="chart" onClick={() => go("season")}>
          {t("Season")}
        </Button>
      </Grid>
      {uses_doubles && !view.ended && (
        <Switch
          label={t("Doubles on the dice")}
          checked={view.facts.doubles}
          onChange={closeThen(flipDoubles)}
        />
      )}
      {has_rounds && !view.ended && (
        <Row
          icon="tile"
          title={t("Round wind")}
          end={tileName(view.facts.round_wind)}
          onClick={closeThen(askForRoundWind)}
        />
      )}
      <Row icon="book" title={t("Rule sheet")} onClick={() => go("sheet")} />
      {!view.ended && <Row icon="rules" title={t("House rules")} onClick={() => go("house")} />}
      <Row icon="help" title={t("Learn")} onClick={() => go("learn")} />
      <Row icon="tile" title={t("Teach it your tiles")} onClick={() => go("teach")} />
      {platform.TableMenu && <platform.TableMenu />}
      <Row
        icon="people"
        title={t("Whose phone is this?")}
        onClick={closeThen(() => chooseMe(undefined))}
      />
      <LanguageRow />
      <Row icon="home" title={t("Home")} onClick={() => goHome()} />
    </Sheet>
  );
}
