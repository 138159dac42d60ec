// "What would you throw?": a practice hand, and why the best discard is best.
import "./learn.css";
import { useState } from "preact/hooks";
import { type AnswerOf, useAnswer } from "../../api";
import { rich, t } from "../../lib/i18n";
import type { Params } from "../../lib/router";
import { rules } from "../../state/rules";
import { type DrawnGroup, HandView, Tile, TileRow } from "../../tiles";
import { Button, Label, Screen, Waiting } from "../../ui";

type Marking = NonNullable<AnswerOf<"referee.practice">["marking"]>;

const SEEDS = 2 ** 31;
const randomSeed = () => Math.floor(Math.random() * SEEDS);

/** Returns the hand's groups as they stand once the best discard has gone. */
function groupsKept({ groups, throw: thrown }: Marking["best"]): DrawnGroup[] {
  const kept = groups.map(({ tiles, name }) => ({ tiles: [...tiles], caption: name }));
  const holder = [...kept].reverse().find(({ tiles }) => tiles.includes(thrown ?? ""));
  holder?.tiles.splice(holder.tiles.indexOf(thrown ?? ""), 1);
  return kept.filter(({ tiles }) => tiles.length > 0);
}

function Answer({ marking }: { marking: Marking }) {
  const { best } = marking;
  return (
    <div class="stack marking" role="status">
      <h2 class={marking.is_best ? "gain" : "red"}>{marking.headline}</h2>
      <p>{marking.why}</p>
      <HandView groups={groupsKept(best)} size="small" />
      <p>
        {rich("{first}. {next}", {
          first: <strong>{best.headline}</strong>,
          next: best.says.join(" "),
        })}
      </p>
      <Label>{best.tiles_say}</Label>
      <TileRow tiles={best.tiles} size="small" />
    </div>
  );
}

/** The address may give a `seed`, which always deals the same first hand. */
export function PracticeScreen({ params }: { params: Params }) {
  const [seed, setSeed] = useState(() => Number(params.seed) || randomSeed());
  const [chosen, setChosen] = useState<number | null>(null); // a place in the hand
  const hand = { rules: rules.value.rules, seed };
  const dealt = useAnswer("referee.practice", hand);
  const tiles = dealt.last?.tiles ?? [];
  const thrown = chosen === null ? undefined : dealt.answer?.tiles[chosen];
  const marked = useAnswer("referee.practice", thrown ? { ...hand, throw: thrown } : null);
  const marking = thrown && marked.answer?.marking;
  const failed = dealt.error ? dealt : marked;

  function dealAgain(): void {
    setSeed(randomSeed());
    setChosen(null);
  }
  const felt = (
    <div class="practice-hand">
      {tiles.map((tile, place) => (
        <Tile
          key={place}
          name={tile}
          pressed={place === chosen}
          onPick={() => dealt.answer && setChosen(place)}
        />
      ))}
    </div>
  );
  const footer = (
    <Button kind={marking ? "main" : "tile"} onClick={dealAgain}>
      {t("Another hand")}
    </Button>
  );
  return (
    <Screen title={t("What would you throw?")} class="learn" felt={felt} footer={footer}>
      {dealt.answer && !thrown && (
        <>
          <h2>{t("Tap the tile to throw")}</h2>
          <p>{t("You have just drawn. Keep the tiles that bring you to Mahjong soonest.")}</p>
        </>
      )}
      {marking && <Answer marking={marking} />}
      {(!dealt.answer || (thrown && !marking)) && (
        <Waiting error={failed.error} retry={failed.retry} />
      )}
    </Screen>
  );
}
