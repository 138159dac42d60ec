// Counts a player's flowers from a photo. A person confirms the count before it is entered.
import { useLayoutEffect, useState } from "preact/hooks";
import { flowersInWords, Headline } from "../../features/hand-editor/verdict";
import { counted, facesOf, type HandState, inRole } from "../../features/hand-model/hand-state";
import { PhotoStrip } from "../../features/hand-photo/photo-view";
import { type Prepared, readPhoto } from "../../features/hand-photo/read-photo";
import { takeHandedPhoto } from "../../features/hand-photo/take-photo";
import { Reading, useCamera } from "../../features/hand-photo/use-camera";
import { warningText } from "../../features/hand-photo/warnings";
import { Collect } from "../../features/win-form/collect";
import { t } from "../../lib/i18n";
import { finish, type Params } from "../../lib/router";
import { rules } from "../../state/rules";
import { nameOf, personAt } from "../../state/table";
import { moment } from "../../sync/outbox";
import { TileRow } from "../../tiles";
import { BarButton, Button, Notice, Screen, Spacer, Stepper } from "../../ui";

const TWO_ROWS = 16;

export function GardenScreen({ params }: { params: Params }) {
  const [handed] = useState(takeHandedPhoto);
  const [begun] = useState(() => ({ player: personAt(Number(params.seat)), at: moment() }));
  const [hand, setHeld] = useState<HandState | null>(null);
  const [count, setCount] = useState(0);
  const camera = useCamera("garden", handed !== null);

  async function read(photo: Prepared, cancelled: AbortSignal): Promise<void> {
    const garden = await readPhoto(photo, rules.value, "garden");
    if (cancelled.aborted) return;
    setHeld(garden);
    setCount(Math.min(inRole(garden, "flower").length, rules.value.most_flowers));
  }
  useLayoutEffect(() => {
    if (handed) camera.use(handed, read);
  }, []);

  const { player, at } = begun;
  const title = player === null ? t("Flowers") : t("{name}'s flowers", { name: nameOf(player) });
  if (camera.reading) return <Reading title={title} picture={camera.reading.picture} />;
  if (!hand) {
    const take = (
      <Button kind="main" icon="camera" onClick={() => camera.take(read)}>
        {t("Take a photo")}
      </Button>
    );
    return (
      <Screen title={title} footer={take}>
        <p>{t("Lay the flowers face up, and take one photo of them all.")}</p>
      </Screen>
    );
  }

  const flowers = inRole(hand, "flower");
  const unsure = hand.pieces.filter(({ doubtful, unsureWhose }) => doubtful || unsureWhose);
  const remarks = hand.warnings.map(warningText);
  if (unsure.length > 0) remarks.push(t("Check the count: the marked tiles were not clear."));
  if (flowers.length === 0) remarks.push(t("There are no flowers in that photo."));
  // A photo with none is more likely the wrong photo than an empty garden.
  const events =
    player !== null && count > 0 ? [{ kind: "flowers" as const, player, count }] : null;
  return (
    <Screen
      title={title}
      class="hand"
      action={
        <BarButton icon="camera" label={t("Retake")} showLabel onClick={() => camera.take(read)} />
      }
      felt={counted(hand).length > 0 && <PhotoStrip hand={hand} asked={unsure} />}
      footer={<Collect events={events} moment={at} onDone={finish} />}
    >
      <Headline words={flowersInWords(count)} won={count > 0} />
      <TileRow tiles={facesOf(flowers)} size={flowers.length > TWO_ROWS ? "small" : "normal"} />
      {remarks.length > 0 && <Notice tone="ask">{remarks.join(" ")}</Notice>}
      <Spacer />
      <Stepper
        label={t("How many in all?")}
        value={count}
        max={rules.value.most_flowers}
        onChange={setCount}
      />
    </Screen>
  );
}
