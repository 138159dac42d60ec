// Teaching a set: lay the tiles out as drawn, and take a photo. Then the same with the rest.
import "./teach.css";
import { useState } from "preact/hooks";
import { call } from "../../api";
import { Headline } from "../../features/hand-editor/verdict";
import { lessonWasGiven, type Prepared } from "../../features/hand-photo/read-photo";
import { Reading, useCamera } from "../../features/hand-photo/use-camera";
import { t } from "../../lib/i18n";
import { tileSet } from "../../state/tile-set";
import { TileRow } from "../../tiles";
import { Button, Card, Field, Grid, Screen } from "../../ui";

const LONGEST_NAME = 40;

interface Props {
  /** For each photo, the rows to lay out. */
  lessons: string[][][];
  known: string[];
  name: string;
  leave(taught: boolean): void;
}

export function Lesson({ lessons, known, name: firstName, leave }: Props) {
  const [name, setName] = useState(firstName);
  const [step, setStep] = useState(0);
  const [learnt, setLearnt] = useState<string[]>([]);
  const [queried, setQueried] = useState<{ photo: Blob; queries: string[] } | null>(null);
  const camera = useCamera("lesson");
  const title = t("Teach your tiles");
  const done = () => leave(learnt.length > 0);

  const teach =
    (sure: boolean) =>
    async ({ photo }: Prepared) => {
      const { taught, queries } = await call("tile_sets.lesson", { name, sure }, photo);
      setQueried(queries.length > 0 ? { photo, queries } : null);
      if (queries.length > 0) return;
      tileSet.value = name.trim();
      lessonWasGiven();
      setLearnt([...new Set([...learnt, ...taught])]);
      setStep(step + 1);
    };

  if (camera.reading) return <Reading title={title} picture={camera.reading.picture} />;
  const rows = lessons[step];
  const sofar = t("Learnt {count} tiles.", { count: learnt.length });
  if (!rows) {
    const footer = (
      <Button kind="main" onClick={done}>
        {t("Done")}
      </Button>
    );
    return (
      <Screen title={title} onBack={done} footer={footer}>
        <Headline
          words={sofar}
          won
          lines={[t("This phone now reads photos with {name}.", { name })]}
        />
        <TileRow tiles={learnt} size="normal" />
      </Screen>
    );
  }

  const felt = (
    <div class="lesson">
      {rows.map((row) => (
        <TileRow key={row[0]} tiles={row} />
      ))}
    </div>
  );
  const isNamed = name.trim() !== "";
  const canSkip = step < lessons.length - 1 || learnt.length > 0;
  const footer = (
    <>
      {queried ? (
        <Button onClick={() => camera.use(queried.photo, teach(true))}>
          {t("They are in the right places")}
        </Button>
      ) : (
        <Grid columns={2}>
          <Button icon="picture" disabled={!isNamed} onClick={() => camera.choose(teach(false))}>
            {t("Choose a photo")}
          </Button>
          <Button disabled={!isNamed || !canSkip} onClick={() => setStep(step + 1)}>
            {t("Skip these")}
          </Button>
        </Grid>
      )}
      <Button
        kind="main"
        icon="camera"
        disabled={!isNamed}
        onClick={() => camera.take(teach(false))}
      >
        {queried ? t("Take another") : t("Take a photo")}
      </Button>
    </>
  );
  const subtitle = t("{count} of {all}", { count: step + 1, all: lessons.length });
  return (
    <Screen
      title={title}
      subtitle={subtitle}
      class="teach"
      onBack={done}
      felt={felt}
      footer={footer}
    >
      {queried ? (
        <Card tone="ask">
          <strong role="alert">{t("Is a tile in the wrong place?")}</strong>
          {queried.queries.map((query) => (
            <p key={query}>{query}</p>
          ))}
        </Card>
      ) : (
        <>
          {learnt.length > 0 && (
            <div role="status">
              <h2 class="gain">{sofar}</h2>
            </div>
          )}
          <p>
            {t(
              "Lay out one of each of your own tiles in this order, and photograph them from above.",
            )}
          </p>
          {step > 0 && (
            <p class="muted">
              {t("Any three to eight flowers will do, in any order. Leave jokers in the box.")}
            </p>
          )}
          {step === 0 && (
            <Field
              label={t("Name of your set")}
              value={name}
              maxLength={LONGEST_NAME}
              onInput={setName}
            />
          )}
          {step === 0 && known.includes(name.trim()) && (
            <p class="muted small">
              {t("A set has this name already. These photos will renew it.")}
            </p>
          )}
        </>
      )}
    </Screen>
  );
}
