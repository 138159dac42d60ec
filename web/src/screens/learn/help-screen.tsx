// Private help with a hand in play. Nothing here is entered at the table.
import { useState } from "preact/hooks";
import { type AnswerOf, useAnswer } from "../../api";
import type { Editing, Tool } from "../../features/hand-editor/editing";
import { InputChoices, RetakeButton } from "../../features/hand-editor/input-choices";
import { Tools } from "../../features/hand-editor/tools";
import { Headline } from "../../features/hand-editor/verdict";
import { type Arranged, arranged, withDoubtOn } from "../../features/hand-model/arrange";
import {
  type Circumstances,
  jokerOf,
  noCircumstances,
} from "../../features/hand-model/circumstances";
import {
  counted,
  type HandState,
  NOTHING_HELD,
  notation,
  underRules,
  wonOn,
} from "../../features/hand-model/hand-state";
import { currentTableContext } from "../../features/hand-model/table-context";
import { draftKey, useDraft } from "../../features/hand-model/use-draft";
import { PhotoStrip } from "../../features/hand-photo/photo-view";
import { type Prepared, readPhoto } from "../../features/hand-photo/read-photo";
import { Reading, useCamera } from "../../features/hand-photo/use-camera";
import { doubtsAboutTiles } from "../../features/hand-questions/photo-doubts";
import { askAboutDoubt } from "../../features/hand-questions/photo-questions";
import { QuestionCard } from "../../features/hand-questions/question";
import { askForJoker } from "../../features/hand-questions/referee-questions";
import { t } from "../../lib/i18n";
import { go } from "../../lib/router";
import { HandView, Tile, TileRow, tileName } from "../../tiles";
import { Button, Card, Grid, Screen, Spacer, toast, Waiting } from "../../ui";
import { useSlow } from "../../ui/use-slow";

const MOST_NAMED = 3; // more tiles than this are drawn small, without names

type Help = AnswerOf<"referee.help">;
type HelpDraft = Circumstances & { held: HandState };

function NextStep({ help }: { help: Help }) {
  const named = help.tiles.map((tile) => ({ tiles: [tile], caption: tileName(tile) }));
  return (
    <>
      {help.throw && (
        <Card tone="ask" class="throw">
          <Tile name={help.throw} />
          <strong>{t("Throw {tile}", { tile: tileName(help.throw) })}</strong>
        </Card>
      )}
      {help.tiles.length > 0 && (
        <Card>
          <strong>{help.tiles_say}</strong>
          {help.tiles.length > MOST_NAMED || help.throw ? (
            <TileRow tiles={help.tiles} size="small" />
          ) : (
            <div class="named-tiles">
              <HandView groups={named} />
            </div>
          )}
        </Card>
      )}
    </>
  );
}

function Example() {
  const groups = [
    { tiles: ["2p", "3p", "4p"], caption: t("chow") },
    { tiles: ["9s", "9s"], caption: t("pair") },
    { tiles: ["7m"], doubtful: [0], caption: t("throw this") },
  ];
  return <HandView groups={groups} />;
}

export function HelpScreen() {
  const place = currentTableContext();
  const { rules } = place;
  const blank = (): HelpDraft => ({ ...noCircumstances(place), held: NOTHING_HELD });
  const { draft, set, begin } = useDraft(draftKey("help", place), blank);
  const [tool, setTool] = useState<Tool | null>(null);
  const camera = useCamera("hand");
  const held = underRules(draft.held, rules);
  const joker = jokerOf(draft, place);
  const hand = notation(held);
  const asked = useAnswer("referee.help", hand ? { rules: rules.rules, hand, joker } : null);
  const isSlow = useSlow(asked.busy);

  const title = t("My hand");
  if (camera.reading) return <Reading title={title} picture={camera.reading.picture} />;

  // A tile that lies apart was only just drawn: nobody has won yet.
  const read = async (photo: Prepared) =>
    set({ held: wonOn(await readPhoto(photo, rules, "hand"), null) });
  const groups = arranged(held, asked.last?.groups, joker).map(
    (group): Arranged => ({ ...group, caption: group.name ?? group.caption }),
  );
  const editing: Editing = {
    held,
    rules,
    groups,
    camera,
    change: (next) => set({ held: next }),
    open: setTool,
  };
  const tools = <Tools tool={tool} editing={editing} />;
  if (counted(held).length === 0) {
    return (
      <Screen
        title={title}
        class="hand empty learn"
        felt={<Example />}
        footer={<InputChoices editing={editing} read={read} />}
      >
        <Headline words={t("What should I throw?")} />
        <p>
          {t(
            "Photograph your tiles as they stand, or tap them in. You will see your sets, what to throw and what you need.",
          )}
        </p>
        <p class="muted">{t("Only you can see this.")}</p>
        {tools}
      </Screen>
    );
  }

  const [doubt] = doubtsAboutTiles(held, rules);
  let asking = doubt && askAboutDoubt(doubt, editing);
  if (!asking && rules.uses_jokers && !joker) {
    asking = askForJoker(t("Which tile is the joker?"), (tile) => set({ joker: tile }));
  }
  const help = isSlow || asked.error ? undefined : asked.last;
  function startAgain(): void {
    begin(blank(), false);
    toast(t("The tiles are cleared."), { label: t("Undo"), run: () => begin(draft, false) });
  }
  const footer = (
    <Grid columns={3}>
      <Button onClick={() => setTool("keypad")}>{t("Add tiles")}</Button>
      <Button onClick={startAgain}>{t("Start again")}</Button>
      <Button onClick={() => go("learn-turn")}>{t("How a turn works")}</Button>
    </Grid>
  );
  const drawn = groups.flatMap(({ pieces }) => pieces);
  const toThrow = drawn.filter(({ tile }) => tile === help?.throw).slice(-1);
  // A garden is beside the point, unless a flower is why the hand is short.
  const flowers = help?.throw ? [] : help?.flowers;
  function pick(group: number, at: number): void {
    const piece = groups[group]?.pieces[at];
    if (piece) setTool({ piece: piece.id });
  }
  return (
    <Screen
      title={title}
      class="hand learn"
      action={<RetakeButton editing={editing} read={read} />}
      felt={
        asking &&
        held.photo && (
          <PhotoStrip held={held} asked={asking.pieces} onOpen={() => setTool("photo")} />
        )
      }
      footer={footer}
    >
      {asking && <Headline words={t("One question first")} />}
      {!asking && help && <Headline words={help.headline} won lines={[help.says.join(" ")]} />}
      {!asking && !help && (
        <Waiting error={asked.error} retry={asked.error?.passing ? asked.retry : undefined} />
      )}
      <HandView
        groups={withDoubtOn(groups, asking?.pieces ?? toThrow)}
        flowers={flowers}
        size={groups.length > rules.sets + 1 ? "small" : undefined}
        onPick={pick}
        onPickFlower={() => setTool("flowers")}
      />
      {asking ? <QuestionCard asking={asking} /> : help && <NextStep help={help} />}
      <Spacer />
      <p class="muted small">{t("Tap any tile to see its name. Only you can see this.")}</p>
      {tools}
    </Screen>
  );
}
