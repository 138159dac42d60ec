// Private help with a hand in play. Nothing here is entered at the table.
import { effect } from "@preact/signals";
import { useState } from "preact/hooks";
import { type AnswerOf, useAnswer } from "../../api";
import { editingOf, type Tool } from "../../features/hand-editor/editing";
import { InputChoices, RetakeButton } from "../../features/hand-editor/input-choices";
import { Tools } from "../../features/hand-editor/tools";
import { useTightFit } from "../../features/hand-editor/use-tight-fit";
import { Headline } from "../../features/hand-editor/verdict";
import { type Arranged, withDoubtOn } from "../../features/hand-model/arrange";
import {
  type Circumstances,
  jokerOf,
  noCircumstances,
} from "../../features/hand-model/circumstances";
import {
  counted,
  EMPTY_HAND,
  type HandState,
  inRole,
  notation,
  underRules,
  withWinningTile,
} from "../../features/hand-model/hand-state";
import { currentTableContext, type TableContext } from "../../features/hand-model/table-context";
import { draftKey, useDraft } from "../../features/hand-model/use-draft";
import { PhotoStrip } from "../../features/hand-photo/photo-view";
import { Reading, useCamera } from "../../features/hand-photo/use-camera";
import { doubtsAboutTiles } from "../../features/hand-questions/photo-doubts";
import { askAboutDoubt } from "../../features/hand-questions/photo-questions";
import { QuestionCard } from "../../features/hand-questions/question";
import { askForJoker } from "../../features/hand-questions/referee-questions";
import { t } from "../../lib/i18n";
import { trail } from "../../lib/navigation-stack";
import { addressOf, go } from "../../lib/router";
import { me } from "../../state/player";
import { token } from "../../state/table";
import { HandView, Tile, TileRow, tileName } from "../../tiles";
import { Button, Card, Grid, Screen, Spacer, toast, Waiting } from "../../ui";
import { useSlow } from "../../ui/use-slow";

const MOST_NAMED = 3; // more tiles than this are drawn small, without names

type Help = AnswerOf<"referee.help">;
type HelpDraft = Circumstances & { hand: HandState };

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

/** Whether Help has been opened and not yet left. A screen that it led on to does not leave it. */
let isStillOpen = false;
effect(() => {
  if (!trail.value.includes(addressOf(token.value, "help"))) isStillOpen = false;
});

/** A player's own phone keeps their tiles from turn to turn. A shared one never shows them again. */
function useHelpDraft(context: TableContext) {
  const owner = typeof me.value === "number" ? me.value : undefined;
  const drafting = useDraft<HelpDraft>({
    key: draftKey(token.value, "help", owner),
    first: () => ({ ...noCircumstances(context), hand: EMPTY_HAND }),
    isWorthKeeping: () => owner !== undefined,
    resumes: owner !== undefined || isStillOpen ? "always" : "never",
  });
  isStillOpen = true;
  const privacy =
    owner === undefined
      ? t("Only you can see this. It is cleared when you leave.")
      : t("Only you can see this.");
  return { ...drafting, privacy };
}

export function HelpScreen() {
  const context = currentTableContext();
  const { rules } = context;
  const { draft, set, privacy } = useHelpDraft(context);
  const [tool, setTool] = useState<Tool | null>(null);
  const camera = useCamera("hand", false, () => setTool("keypad"));
  // A tile that lies apart was only just drawn: nobody has won yet.
  const hand = withWinningTile(underRules(draft.hand, rules), null);
  const joker = jokerOf(draft, context);
  const text = notation(hand);
  const asked = useAnswer("referee.help", text ? { rules: rules.rules, hand: text, joker } : null);
  const isSlow = useSlow(asked.busy);
  useTightFit();

  const title = t("My hand");
  if (camera.reading) return <Reading title={title} picture={camera.reading.picture} />;

  const change = (next: HandState) => set({ hand: next });
  const editing = editingOf({ hand, rules, camera, change, open: setTool }, asked.last?.groups);
  const groups = editing.groups.map(
    (group): Arranged => ({ ...group, caption: group.name ?? group.caption }),
  );
  const tools = <Tools tool={tool} editing={editing} />;
  if (counted(hand).length === 0) {
    return (
      <Screen
        title={title}
        class="hand empty learn"
        felt={<Example />}
        footer={<InputChoices editing={editing} />}
      >
        <Headline words={t("What should I throw?")} />
        <p>
          {t(
            "Photograph your tiles as they stand, or tap them in. You will see your sets, what to throw and what you need.",
          )}
        </p>
        <p class="muted">{privacy}</p>
        {tools}
      </Screen>
    );
  }

  const [doubt] = doubtsAboutTiles(hand, rules);
  let question = doubt && askAboutDoubt(doubt, editing);
  if (!question && rules.uses_jokers && !joker) {
    question = askForJoker(t("Which tile is the joker?"), (tile) => set({ joker: tile }));
  }
  const help = isSlow || asked.error ? undefined : asked.last;
  function startAgain(): void {
    change(EMPTY_HAND);
    toast(t("The tiles are cleared."), { label: t("Undo"), run: () => change(hand) });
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
  function pickFlower(tile: string): void {
    const piece = inRole(hand, "flower").find((each) => each.tile === tile);
    if (piece) setTool({ piece: piece.id });
  }
  return (
    <Screen
      title={title}
      class="hand learn"
      action={<RetakeButton editing={editing} />}
      felt={
        question &&
        hand.photo && (
          <PhotoStrip hand={hand} asked={question.pieces} onOpen={() => setTool("photo")} />
        )
      }
      footer={footer}
    >
      {question && <Headline words={t("One question first")} />}
      {!question && help && <Headline words={help.headline} won lines={[help.says.join(" ")]} />}
      {!question && !help && (
        <Waiting error={asked.error} retry={asked.error?.passing ? asked.retry : undefined} />
      )}
      <HandView
        groups={withDoubtOn(groups, question?.pieces ?? toThrow)}
        flowers={flowers}
        size={groups.length > rules.sets + 1 ? "small" : undefined}
        onPick={pick}
        onPickFlower={pickFlower}
      />
      {question ? <QuestionCard question={question} /> : help && <NextStep help={help} />}
      <Spacer />
      <p class="muted small">
        {t("Tap any tile to see its name.")} {privacy}
      </p>
      {tools}
    </Screen>
  );
}
