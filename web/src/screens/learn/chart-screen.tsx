// Every tile with its name, and the ones that fool a beginner.

import { t } from "../../lib/i18n";
import { rules } from "../../state/rules";
import { HandView, TileKeys, tileName, tilesOfSuit } from "../../tiles";
import { Card, Label, prompt, Screen, Sheet } from "../../ui";
import { NamedTile, noteOn, type TileFacts, useTileFacts } from "./tile-facts";

const TRAPS = ["1s", "1p", "5z"]; // the bird, the big ball and the soap

function showTile(tile: string, facts: TileFacts): void {
  prompt((done) => (
    <Sheet title={t("What is this tile?")} class="learn" onClose={() => done()}>
      <NamedTile tile={tile} note={noteOn(tile, facts)} />
    </Sheet>
  ));
}

/** They bear no number, so each has its name under it. */
function Honours({ facts }: { facts: TileFacts }) {
  const tiles = tilesOfSuit("z");
  const groups = tiles.map((tile) => ({ tiles: [tile], caption: tileName(tile) }));
  return (
    <div class="honours">
      <HandView groups={groups} onPick={(place) => showTile(tiles[place] ?? "", facts)} />
    </div>
  );
}

export function ChartScreen() {
  const facts = useTileFacts();
  const honours = rules.value.honours_play
    ? t("Winds and dragons")
    : t("Winds and dragons: flowers at this table");
  const rows = [
    { suit: "m", title: t("Characters, 1 to 9") },
    { suit: "p", title: t("Balls, 1 to 9") },
    { suit: "s", title: t("Sticks, 1 to 9") },
    { suit: "z", title: honours },
    { suit: "f", title: t("Flowers and seasons: set them aside") },
  ];
  return (
    <Screen title={t("All the tiles")} class="learn">
      <p>{t("Tap any tile to see its name.")}</p>
      {rows.map(({ suit, title }) => (
        <section key={suit} class="suit">
          <Label>{title}</Label>
          {suit === "z" ? (
            <Honours facts={facts} />
          ) : (
            <TileKeys suits={suit} onPick={(tile) => showTile(tile, facts)} />
          )}
        </section>
      ))}
      <h2>{t("Easy to mistake")}</h2>
      {TRAPS.map((tile) => (
        <Card key={tile}>
          <NamedTile tile={tile} note={noteOn(tile, facts)} />
        </Card>
      ))}
    </Screen>
  );
}
