// The garden: its flowers by face, or only how many there are.
import { t } from "../../lib/i18n";
import { Tile, TileKeys } from "../../tiles";
import { Button, Grid, Label, Sheet, Stepper } from "../../ui";
import {
  added,
  flowerCount,
  flowerSuits,
  type HandState,
  inRole,
  removed,
} from "../hand-model/hand-state";
import type { ToolProps } from "./editing";

/** Replaces the hand's flowers with those in a photo of its garden. */
export function withGarden(hand: HandState, garden: HandState): HandState {
  let result = withoutFlowers(hand);
  const flowers = inRole(garden, "flower");
  for (const { tile } of flowers) result = added(result, tile, "flower");
  const answered = hand.answered.filter((kind) => kind !== "flower_numbers");
  return { ...result, flowers: flowers.length, wasRead: true, answered };
}

function withoutFlowers(hand: HandState): HandState {
  let result = hand;
  for (const piece of inRole(hand, "flower")) result = removed(result, piece);
  return result;
}

export function FlowersSheet(props: ToolProps & { photograph(): unknown }) {
  const { hand, rules, change, close, photograph } = props;
  const shown = inRole(hand, "flower");
  const done = (
    <Button kind="main" onClick={close}>
      {t("Done")}
    </Button>
  );
  return (
    <Sheet title={t("Flowers")} onClose={close} footer={done}>
      {shown.length > 0 && (
        <>
          <Label>{t("Tap one to take it out")}</Label>
          <span class="tile-row">
            {shown.map((piece) => (
              <Tile key={piece.id} name={piece.tile} onPick={() => change(removed(hand, piece))} />
            ))}
          </span>
        </>
      )}
      <Stepper
        label={t("How many in all?")}
        value={flowerCount(hand) ?? shown.length}
        min={shown.length}
        max={rules.most_flowers}
        onChange={(flowers) => change({ ...hand, flowers })}
      />
      <Grid columns={3}>
        <Button
          pressed={flowerCount(hand) === 0}
          onClick={() => change({ ...withoutFlowers(hand), flowers: 0 })}
        >
          {t("None")}
        </Button>
        <Button
          pressed={hand.flowers === null && shown.length === 0}
          onClick={() => change({ ...withoutFlowers(hand), flowers: null })}
        >
          {t("Not counted")}
        </Button>
        <Button icon="camera" label={t("Photo of the garden")} onClick={photograph} />
      </Grid>
      <Label>{t("Add one")}</Label>
      <TileKeys suits={flowerSuits(rules)} onPick={(tile) => change(added(hand, tile, "flower"))} />
    </Sheet>
  );
}
