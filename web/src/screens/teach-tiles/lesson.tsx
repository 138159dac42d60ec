// The screen that teaches a tile set, from a photo of its suits and one of its other tiles.
import "./teach.css";
import { useState } from "preact/hooks";
import { call } from "../../api";
import type { LessonResult } from "../../api/types.gen";
import { Headline } from "../../features/hand-editor/verdict";
import { PhotoFrame } from "../../features/hand-photo/photo-frame";
import { Outline } from "../../features/hand-photo/photo-view";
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
  leave(): void;
}

/** A photo that was not learnt, because some of its tiles look misplaced. */
type Queried = Prepared & LessonResult;

function MisplacedTiles({ picture, size, places }: Queried) {
  if (!picture) return null;
  const label = t("Your photo");
  return (
    <div class="queried-photo">
      <PhotoFrame picture={picture} size={size} view={[0, 0, ...size]} kind="filling" label={label}>
        {places.map((box, place) => (
          <Outline key={place} box={box} kind="asked" />
        ))}
      </PhotoFrame>
    </div>
  );
}

function TileRows({ rows }: { rows: string[][] }) {
  return (
    <div class="lesson">
      {rows.map((row) => row.length > 0 && <TileRow key={row[0]} tiles={row} />)}
    </div>
  );
}

export function Lesson({ lessons, known, name: firstName, leave }: Props) {
  const [name, setName] = useState(firstName);
  const [skipped, setSkipped] = useState<number[]>([]);
  const [wasReordered, setReordered] = useState(false);
  const [learnt, setLearnt] = useState<string[]>([]);
  const [queried, setQueried] = useState<Queried | null>(null);
  const camera = useCamera("lesson");
  const title = t("Teach your tiles");

  const teach = (sure: boolean) => async (sent: Prepared) => {
    setQueried(null); // a refused photo must not leave the last one to be accepted
    const result = await call("tile_sets.lesson", { name, sure }, sent.photo);
    if (result.queries.length > 0) return setQueried({ ...sent, ...result });
    tileSet.value = name.trim();
    lessonWasGiven();
    setReordered(result.reordered);
    setLearnt([...new Set([...learnt, ...result.taught])]);
  };

  if (camera.reading) return <Reading title={title} picture={camera.reading.picture} />;
  // One photo may hold both lessons, or the second one first.
  const isToDo = (rows: string[][], place: number) =>
    !skipped.includes(place) && !learnt.includes(rows[0]?.[0] ?? "");
  const step = lessons.findIndex(isToDo);
  const rows = lessons[step];
  const reordered = wasReordered ? [t("They lay in another order, so I went by their faces.")] : [];
  const sofar = t("Learnt {count} tiles.", { count: learnt.length });
  if (!rows) {
    const footer = (
      <Button kind="main" onClick={leave}>
        {t("Done")}
      </Button>
    );
    return (
      <Screen title={title} class="teach" onBack={leave} footer={footer}>
        <Headline
          words={sofar}
          won
          lines={[...reordered, t("This phone now reads photos with {name}.", { name })]}
        />
        <TileRows rows={lessons.flat().map((row) => row.filter((tile) => learnt.includes(tile)))} />
      </Screen>
    );
  }

  const isNamed = name.trim() !== "";
  const isNaming = step === 0 && learnt.length === 0;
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
          <Button disabled={!isNamed || !canSkip} onClick={() => setSkipped([...skipped, step])}>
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
      onBack={leave}
      felt={queried?.picture ? <MisplacedTiles {...queried} /> : <TileRows rows={rows} />}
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
              {wasReordered && <p class="muted">{reordered}</p>}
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
          {isNaming && (
            <Field
              label={t("Name of your set")}
              value={name}
              maxLength={LONGEST_NAME}
              onInput={setName}
            />
          )}
          {isNaming && known.includes(name.trim()) && (
            <p class="muted small">
              {t("A set has this name already. These photos will renew it.")}
            </p>
          )}
        </>
      )}
    </Screen>
  );
}
