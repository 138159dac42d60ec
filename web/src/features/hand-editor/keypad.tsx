// The keypad for entering tiles. Its keys are fixed to the bottom, so that no entry can move them.
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { t } from "../../lib/i18n";
import { HandView, numberOf, suitOf, TileKeys } from "../../tiles";
import { Button, Grid, Sheet } from "../../ui";
import { inKeyedOrder } from "../hand-model/arrange";
import {
  added,
  concealed,
  counted,
  facesOf,
  flowerSuits,
  fullSize,
  type HandState,
  type HandTile,
  inPlay,
  inRole,
  meldAround,
  playingSuits,
  removed,
  roleFor,
  withAnswered,
  withMeld,
  withPiecesChanged,
} from "../hand-model/hand-state";
import type { ToolProps } from "./editing";

/** The other two tiles of the chow that starts at this one. An 8 or a 9 gives 7-8-9. */
function restOfChow(tile: string): string[] {
  const lowest = Math.min(numberOf(tile), 7);
  const chow = [0, 1, 2].map((step) => `${lowest + step}${suitOf(tile)}`);
  return chow.filter((other) => other !== tile);
}

/** Makes the last tile into a set, and gives the set's pieces too. */
function completed(hand: HandState, last: HandTile, rest: string[]): [HandState, HandTile[]] {
  let result = hand;
  for (const tile of rest) result = added(result, tile, "hand");
  const set = [last, ...result.pieces.slice(-rest.length)];
  return [withPiecesChanged(result, set, { keyed: last.id }), set];
}

export function Keypad({ hand, rules, change, close }: ToolProps) {
  const [showsFlowers, setShowsFlowers] = useState(false);
  const tray = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => tray.current?.scrollTo(0, tray.current.scrollHeight), [hand]);

  const last = counted(hand).at(-1);
  const single = last?.role === "hand" && last.keyed === undefined && !last.box ? last : undefined;
  const lastMeld = last && meldAround(hand, last);
  const lastSet = inPlay(hand).filter(({ keyed }) => keyed !== undefined && keyed === last?.keyed);

  function makeSet(restFor: (tile: string) => string[], declared?: "exposed" | "secret"): void {
    if (!single) return;
    const [result, set] = completed(hand, single, restFor(single.tile));
    change(declared ? withMeld(result, set, declared === "secret") : result);
  }

  function addSpecialSet(tiles: readonly string[]): void {
    let result = hand;
    for (const tile of tiles) result = added(result, tile, "hand");
    change(withMeld(result, result.pieces.slice(-tiles.length), true));
  }

  function flipExposed(): void {
    change(withAnswered(lastMeld ? concealed(hand, lastMeld) : withMeld(hand, lastSet), "exposed"));
  }

  const copies = (count: number) => (tile: string) => Array<string>(count).fill(tile);
  const title = (
    <span class="spread">
      {t("Tap in the tiles")}
      <span class="count" role="status">
        {t("{count} of {all}", { count: inPlay(hand).length, all: fullSize(hand, rules) })}
      </span>
    </span>
  );
  const keys = (
    <>
      <div class="keys" style={{ "--rows": playingSuits(rules).length }}>
        <TileKeys
          suits={showsFlowers ? flowerSuits(rules) : playingSuits(rules)}
          onPick={(tile) => change(added(hand, tile, roleFor(tile, rules)))}
        />
      </div>
      <Grid columns={4}>
        <Button disabled={!single} onClick={() => makeSet(copies(2))}>
          {t("Pong")}
        </Button>
        <Button
          disabled={!single || suitOf(single.tile) === "z"}
          onClick={() => makeSet(restOfChow)}
        >
          {t("Chow")}
        </Button>
        <Button disabled={!single} onClick={() => makeSet(copies(3), "exposed")}>
          {rules.words.kong}
        </Button>
        <Button disabled={!single} onClick={() => makeSet(copies(3), "secret")}>
          {rules.words.secret}
        </Button>
      </Grid>
      <Grid columns={3 + rules.special_sets.length}>
        <Button pressed={showsFlowers} onClick={() => setShowsFlowers(!showsFlowers)}>
          {t("Flowers")}
        </Button>
        <Button
          disabled={lastSet.length !== 3}
          pressed={lastSet.length === 3 && Boolean(lastMeld)}
          onClick={flipExposed}
        >
          {t("Exposed")}
        </Button>
        {rules.special_sets.map(({ id, name, tiles }) => (
          <Button key={id} onClick={() => addSpecialSet(tiles)}>
            {name}
          </Button>
        ))}
        <div class="erase-key" data-repeatable>
          <Button
            icon="erase"
            label={t("Take back")}
            disabled={!last}
            onClick={() => last && change(removed(hand, last))}
          />
        </div>
      </Grid>
      <Button kind="main" onClick={close}>
        {t("Done")}
      </Button>
    </>
  );
  return (
    <Sheet class="keypad" title={title} onClose={close} footer={keys}>
      <div class="tray" ref={tray}>
        {last ? (
          <HandView groups={inKeyedOrder(hand, rules)} flowers={facesOf(inRole(hand, "flower"))} />
        ) : (
          <p>{t("Tap a tile. Pong or Chow then finishes its set.")}</p>
        )}
      </div>
    </Sheet>
  );
}
