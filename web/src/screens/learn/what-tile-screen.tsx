// "What is this tile?", from a photo of one or a few.
import { useLayoutEffect, useState } from "preact/hooks";
import type { HandState, HandTile } from "../../features/hand-model/hand-state";
import { CloseUp, readWith } from "../../features/hand-photo/photo-view";
import { type Prepared, readPhoto } from "../../features/hand-photo/read-photo";
import { takeHandedPhoto } from "../../features/hand-photo/take-photo";
import { Reading, useCamera } from "../../features/hand-photo/use-camera";
import { warningText } from "../../features/hand-photo/warnings";
import { likelyNames } from "../../features/hand-questions/photo-doubts";
import { t } from "../../lib/i18n";
import { go } from "../../lib/router";
import { rules } from "../../state/rules";
import { BACK, JOKER, TileRow } from "../../tiles";
import { Button, Card, Grid, Notice, Screen } from "../../ui";
import { NamedTile, noteOn, type TileFacts, useTileFacts } from "./tile-facts";

const SEVERAL_UNSURE = 2;

function Found({ hand, piece, facts }: { hand: HandState; piece: HandTile; facts: TileFacts }) {
  let note = noteOn(piece.tile, facts);
  if (piece.tile === JOKER) note = t("From an American set. It is not played here: take it out.");
  if (piece.tile === BACK) note = t("Turn it over, and take another photo.");
  return (
    <Card>
      <NamedTile tile={piece.tile} note={note} beside={<CloseUp hand={hand} piece={piece} />}>
        {piece.doubtful && (
          <p class="or-else">
            {t("Not sure. It could be")} <TileRow tiles={likelyNames(piece)} size="small" />
          </p>
        )}
      </NamedTile>
    </Card>
  );
}

export function WhatTileScreen() {
  const [handed] = useState(takeHandedPhoto);
  const [hand, setHeld] = useState<HandState | null>(null);
  const camera = useCamera("tiles", handed !== null);
  const facts = useTileFacts();
  const [unsure, setUnsure] = useState(0); // tiles, over all of this visit's photos

  async function read(photo: Prepared, cancelled: AbortSignal): Promise<void> {
    const found = await readPhoto(photo, rules.value, "tiles");
    if (cancelled.aborted) return;
    setHeld(found);
    setUnsure((before) => before + found.pieces.filter(({ doubtful }) => doubtful).length);
  }
  useLayoutEffect(() => {
    if (handed) camera.use(handed, read);
  }, []);

  const title = t("What is this tile?");
  if (camera.reading) return <Reading title={title} picture={camera.reading.picture} />;
  const footer = (
    <>
      <Grid columns={2}>
        <Button icon="tile" onClick={() => go("learn-chart")}>
          {t("All the tiles")}
        </Button>
        <Button icon="picture" onClick={() => camera.choose(read)}>
          {t("Choose a photo")}
        </Button>
      </Grid>
      <Button kind="main" icon="camera" onClick={() => camera.take(read)}>
        {hand ? t("Another tile") : t("Take a photo")}
      </Button>
    </>
  );
  const fromTheLeft = [...(hand?.pieces ?? [])].sort(
    (one, other) => (one.box?.[0] ?? 0) - (other.box?.[0] ?? 0),
  );
  return (
    <Screen title={title} class="learn" footer={footer}>
      {!hand && <p>{t("Lay one to three tiles face up, and photograph them close.")}</p>}
      {unsure >= SEVERAL_UNSURE && (
        <Card tone="ask">
          <strong>{t("These tiles look new to me.")}</strong>
          <Button onClick={() => go("teach")}>{t("Teach this set")}</Button>
        </Card>
      )}
      {hand &&
        fromTheLeft.map((piece) => (
          <Found key={piece.id} hand={hand} piece={piece} facts={facts} />
        ))}
      {hand?.warnings.map((warning) => (
        <Notice key={warning.id} tone="ask">
          {warningText(warning)}
        </Notice>
      ))}
      {hand && readWith(hand) && <p class="muted">{readWith(hand)}</p>}
    </Screen>
  );
}
