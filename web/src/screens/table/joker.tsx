// The screen where this hand's joker is picked.
import { useState } from "preact/hooks";
import { t } from "../../lib/i18n";
import { back } from "../../lib/router";
import { facts } from "../../state/table";
import { moment, post } from "../../sync/outbox";
import { Tile, TileKeys, tileName } from "../../tiles";
import { Screen, Spacer } from "../../ui";

export function Joker() {
  const [began] = useState(moment);
  const joker = facts.value?.joker;
  async function pick(tile: string): Promise<void> {
    if (await post({ kind: "joker", tile }, began)) back();
  }
  return (
    <Screen title={t("Joker")} back="close">
      <h2 class="headline">{t("Which tile is the joker?")}</h2>
      {joker && (
        <p class="joker-now">
          <Tile name={joker} marks={["joker"]} size="large" /> {tileName(joker)}
        </p>
      )}
      <Spacer />
      <TileKeys suits="mps" onPick={pick} />
    </Screen>
  );
}
