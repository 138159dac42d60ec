// A hand on one screen: the photo, the verdict, the tiles, and one question at a time.
import "../../features/hand-editor/hand.css";
import { useState } from "preact/hooks";
import type { Editing, Tool } from "../../features/hand-editor/editing";
import { HandTiles } from "../../features/hand-editor/hand-tiles";
import { InputChoices, LayoutGuide, RetakeButton } from "../../features/hand-editor/input-choices";
import { Tools } from "../../features/hand-editor/tools";
import { Advice, Headline, Verdict } from "../../features/hand-editor/verdict";
import { arranged } from "../../features/hand-model/arrange";
import { jokerOf, ticksVia } from "../../features/hand-model/circumstances";
import { counted, type HandState, isShort } from "../../features/hand-model/hand-state";
import type { TableContext } from "../../features/hand-model/table-context";
import { type Drafting, draftKey, useDraft } from "../../features/hand-model/use-draft";
import {
  blankWin,
  firstWin,
  type WinDraft,
  winUnderRules,
} from "../../features/hand-model/win-draft";
import { WithTableContext } from "../../features/hand-model/with-table-context";
import { PhotoStrip } from "../../features/hand-photo/photo-view";
import { learnFrom } from "../../features/hand-photo/read-photo";
import { Reading } from "../../features/hand-photo/use-camera";
import { askAboutDoubt } from "../../features/hand-questions/photo-questions";
import { type Asking, QuestionCard } from "../../features/hand-questions/question";
import { askAboutHand, askForJoker } from "../../features/hand-questions/referee-questions";
import { isDoubt, type Judgement, useVerdict } from "../../features/hand-questions/use-verdict";
import { AskThrower, AskWinner, PaySheet } from "../../features/win-form/pay-sheet";
import { releasedWin } from "../../legacy/drafts";
import { t } from "../../lib/i18n";
import { back, finish, type Params } from "../../lib/router";
import { Button, Progress, Screen, Spacer } from "../../ui";
import { useSlow } from "../../ui/use-slow";
import { MoreSheet } from "./more-sheet";
import { useHandedOver } from "./use-handed-over";

const ABOUT_PEOPLE = ["winner", "self_drawn"];

function questionsOf(
  judgement: Judgement,
  drafting: Drafting<WinDraft>,
  editing: Editing,
  place: TableContext,
): Asking[] {
  const { draft, set } = drafting;
  const wins = judgement.check.answer?.answer.mahjong;
  // "Who pays?" asks about people anyway, so a hand that wins already does not ask twice.
  const open = judgement.open.filter(({ kind }) => !(wins && ABOUT_PEOPLE.includes(kind)));
  return open.map((each) => {
    if (isDoubt(each)) return askAboutDoubt(each, editing, (roundWind) => set({ roundWind }));
    if (each.kind === "joker") return askForJoker(each.says, (joker) => set({ joker }));
    if (!ABOUT_PEOPLE.includes(each.kind)) return askAboutHand(each, editing);
    const Who = draft.winner === undefined ? AskWinner : AskThrower;
    return {
      says: "",
      decides: each.decides,
      answers: <Who draft={draft} place={place} set={set} />,
    };
  });
}

function Outcome({ judgement, asking }: { judgement: Judgement; asking: Asking | null }) {
  const { check, busy, error, retry } = judgement;
  const isSlow = useSlow(busy);
  const answer = check.last?.answer;
  // A hand is not ruled against while a question may yet save it, or while that is being found out.
  const losing = !answer?.mahjong || error !== undefined;
  if (isSlow || (busy && losing)) {
    return <div class="verdict">{isSlow && <Progress label={t("Checking the hand…")} />}</div>;
  }
  if (asking?.decides && losing) return <Headline words={t("One question first")} />;
  if (!error) return answer ? <Verdict answer={answer} /> : null;
  return (
    <>
      <Headline
        words={error.passing ? t("Not checked yet") : t("Check the tiles")}
        lines={[error.message]}
      />
      {error.passing && <Button onClick={retry}>{t("Try again")}</Button>}
    </>
  );
}

function moreWords(place: TableContext): string {
  const [flag] = ticksVia(place, "flags");
  return flag ? t("{flag}, flowers, more…", { flag: flag.name }) : t("Flowers, more…");
}

interface Props {
  title: string;
  place: TableContext;
  params: Params;
  entered?: HandState;
}

function Hand({ title, place, params, entered }: Props) {
  const kept = useDraft(
    draftKey("hand", place),
    () => firstWin(place, params, entered),
    () => releasedWin(place),
  );
  const drafting = { ...kept, draft: winUnderRules(kept.draft, place) };
  const { draft, set } = drafting;
  const { camera, read } = useHandedOver(drafting, place, params);
  const [tool, setTool] = useState<Tool | null>(null);
  const [sheet, setSheet] = useState<"more" | "pay" | null>(null);
  const judgement = useVerdict(draft, place);
  if (camera.reading) return <Reading title={title} picture={camera.reading.picture} />;

  const { held } = draft;
  const answer = judgement.busy ? undefined : judgement.check.answer?.answer;
  const shown = judgement.check.last?.answer;
  const editing: Editing = {
    held,
    rules: place.rules,
    groups: arranged(held, shown?.layout, jokerOf(draft, place)),
    camera,
    change: (changed) => set({ held: changed }),
    open(next) {
      setSheet(null);
      setTool(next);
    },
  };
  const questions = questionsOf(judgement, drafting, editing, place);
  const asking = questions[0] ?? null;
  const readAndShow: typeof read = (photo) => read(photo).then(() => setSheet(null));

  function confirmed(): void {
    drafting.forget();
    finish();
    learnFrom([held]);
  }

  function leave(): void {
    if (!judgement.error && !place.corrects) drafting.begin(blankWin(place), true);
    back();
  }

  const isEmpty = counted(held).length === 0 && !asking;
  const payWords = place.rules.for_money ? t("Who pays?") : t("Who won?");
  // The last "yes" rides on the main button, so a hand that was read right costs no extra tap.
  const yes = questions.length === 1 && answer?.mahjong ? asking?.yes : undefined;
  function pay(): void {
    yes?.();
    setSheet("pay");
  }

  let main = (
    <Button kind="main" disabled={!answer?.mahjong || (asking !== null && !yes)} onClick={pay}>
      {yes ? t("Yes. {next}", { next: payWords }) : payWords}
    </Button>
  );
  const fails = !isEmpty && !asking && (judgement.error !== undefined || shown?.mahjong === false);
  if (fails) {
    main = isShort(held, place.rules) ? (
      <Button kind="main" onClick={() => setTool("keypad")}>
        {t("Add tiles")}
      </Button>
    ) : (
      <Button kind="main" onClick={leave}>
        {t("Done")}
      </Button>
    );
  }
  // A question about the tiles needs them in view, so the sheet stands aside until it is answered.
  const isPaying = sheet === "pay" && !asking?.pieces && !asking?.onPick;
  const more = (
    <Button kind="link" onClick={() => setSheet("more")}>
      {isEmpty ? t("More…") : moreWords(place)}
    </Button>
  );
  const photo = held.photo && (
    <PhotoStrip held={held} asked={asking?.pieces} onOpen={() => setTool("photo")} />
  );

  return (
    <Screen
      title={title}
      class={isEmpty ? "hand empty" : "hand"}
      action={!isEmpty && <RetakeButton editing={editing} read={read} />}
      felt={isEmpty ? <LayoutGuide rules={place.rules} /> : photo}
      footer={isEmpty ? <InputChoices editing={editing} read={read} /> : main}
    >
      {isEmpty ? (
        <p class="centred balanced">{t("Lay the tiles face up like this, and take one photo.")}</p>
      ) : (
        <>
          <Outcome judgement={judgement} asking={asking} />
          <HandTiles editing={editing} asking={asking} />
          {asking && !isPaying && <QuestionCard asking={asking} withYes={!yes} />}
          {!asking && answer?.mahjong === false && <Advice answer={answer} />}
        </>
      )}
      <Spacer />
      {fails && !judgement.error?.passing && (
        <p class="muted centred">{t("Is a tile wrong? Tap it to change it.")}</p>
      )}
      {more}
      <Tools tool={tool} editing={editing} />
      {sheet === "more" && (
        <MoreSheet
          drafting={drafting}
          editing={editing}
          place={place}
          answer={shown}
          read={readAndShow}
          close={() => setSheet(null)}
        />
      )}
      {isPaying && (
        <PaySheet
          title={payWords}
          draft={draft}
          place={place}
          set={set}
          answer={answer}
          error={judgement.error}
          asking={asking}
          confirmed={confirmed}
          close={() => setSheet(null)}
        />
      )}
    </Screen>
  );
}

export function HandScreen({ params }: { params: Params }) {
  const title = params.correct ? t("Correct the win") : t("Check a hand");
  return (
    <WithTableContext title={title} line={params.correct}>
      {(place, [entered]) => <Hand title={title} place={place} params={params} entered={entered} />}
    </WithTableContext>
  );
}
