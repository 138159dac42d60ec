// The parts of the win screen that are about tiles: the verdict, its open question, and the footer.
import { useRef } from "preact/hooks";
import type { OtherGame } from "../../api/types.gen";
import { t } from "../../lib/i18n";
import { recall } from "../../lib/local-storage";
import { back, replace } from "../../lib/router";
import { ownRules } from "../../state/rules";
import { token } from "../../state/table";
import { Button, Grid, Progress } from "../../ui";
import { useSlow } from "../../ui/use-slow";
import { HandTiles } from "../hand-editor/hand-tiles";
import { Advice, Headline, Verdict } from "../hand-editor/verdict";
import { countsFaan } from "../hand-model/claim";
import {
  counted,
  flowerCount,
  inRole,
  isFaceDown,
  isShort,
  meldsOf,
  withAnswered,
} from "../hand-model/hand-state";
import { blankWin, type WinDraft, winEvents } from "../hand-model/win-draft";
import { readWith } from "../hand-photo/photo-view";
import { handOverPhoto } from "../hand-photo/take-photo";
import { GivenAnswers } from "../hand-questions/given-answers";
import { askAboutDoubt } from "../hand-questions/photo-questions";
import { type Question, QuestionCard } from "../hand-questions/question";
import { askAboutHand, askForJoker } from "../hand-questions/referee-questions";
import { isComplete, isDoubt } from "../hand-questions/use-verdict";
import { Collect, SharesBySeat } from "./collect";
import { hasPenalty, PenaltyButton } from "./penalty-button";
import type { WinState } from "./use-win";

// The rows of names ask these.
const ABOUT_PEOPLE = ["winner", "self_drawn"];

/** The question about people that is still to be answered, if one is. */
export function whoIsMissing({ winner, discarder }: WinDraft): string | undefined {
  if (winner === undefined) return t("Who won?");
  return discarder === undefined ? t("Who threw it?") : undefined;
}

/** The game that these tiles plainly belong to, if it is not this one and that was not denied. */
function otherGameOf({ draft, judgement }: WinState): OtherGame | null {
  if (draft.hand.answered.includes("other_game")) return null;
  // The referee has not been told of a secret that is still unnamed, so its count is short.
  if (meldsOf(draft.hand).some(isFaceDown)) return null;
  return judgement.check.answer?.other_game ?? null;
}

function waitsForPeople({ judgement }: WinState): boolean {
  return judgement.open.some(({ kind }) => ABOUT_PEOPLE.includes(kind));
}

/** The one question to put now, if there is any. */
export function questionOf(win: WinState): Question | null {
  const { draft, set, editing, judgement, context } = win;
  const checked = judgement.check.answer;
  if (otherGameOf(win)) return null;
  const [wrong] = checked?.wrong_ticks ?? [];
  if (wrong) {
    const name = context.rules.ticks.find(({ id }) => id === wrong.id)?.name ?? wrong.id;
    const untick = () => set({ flags: draft.flags.filter((flag) => flag !== wrong.id) });
    const answers = <Button onClick={untick}>{t("It was not {name}", { name })}</Button>;
    return { says: wrong.says, decides: true, answers };
  }
  const [first] = judgement.open;
  if (!first || ABOUT_PEOPLE.includes(first.kind)) return null;
  if (isDoubt(first)) return askAboutDoubt(first, editing, (roundWind) => set({ roundWind }));
  if (first.kind === "joker") return askForJoker(first.says, (joker) => set({ joker }));
  return askAboutHand(first, editing);
}

interface Props {
  win: WinState;
  question: Question | null;
}

function Outcome({ win, question }: Props) {
  const { draft, context, judgement } = win;
  const { check, busy, error } = judgement;
  const isSlow = useSlow(busy);
  const answer = check.last?.answer;
  // A hand is not ruled against while a question may yet save it, or while that is being found out.
  const isLosing = !answer?.mahjong || error !== undefined;
  if (isSlow || (busy && isLosing)) {
    return <div class="verdict">{isSlow && <Progress label={t("Checking the hand…")} />}</div>;
  }
  const otherGame = otherGameOf(win);
  if (otherGame) {
    const words = t("Not a {game} hand", { game: context.rules.game_name });
    return <Headline words={words} lines={[otherGame.says]} />;
  }
  if (isLosing && (question?.decides || waitsForPeople(win))) {
    return <Headline words={t("One question first")} />;
  }
  if (error) {
    const words = error.passing ? t("Not checked yet") : t("Check the tiles");
    return <Headline words={words} lines={[error.message]} />;
  }
  if (!answer) return null;
  // Faan depend on the winner's seat and on how the tile came.
  let pending: string | undefined;
  if (countsFaan(context.rules) && whoIsMissing(draft))
    pending = t("Say who won and how, for the faan.");
  else if (countsFaan(context.rules) && question) pending = t("One more answer, for the faan.");
  return <Verdict answer={answer} pending={pending} />;
}

/** The verdict, the tiles, and what was answered about them. */
export function ShownHand({ win, question }: Props) {
  // It holds while the next verdict comes, so that its row does not blink.
  const assumesExposed = useRef(false);
  const { hand } = win.draft;
  const tileSet = hand.photo ? undefined : readWith(hand); // otherwise the photo's strip names it
  assumesExposed.current = win.judgement.assumesExposed ?? assumesExposed.current;
  return (
    <>
      <Outcome win={win} question={question} />
      <HandTiles editing={win.editing} question={question} />
      {!question && (
        <GivenAnswers
          editing={win.editing}
          isComplete={isComplete(win.judgement.check.last?.answer.verdict)}
          assumesExposed={assumesExposed.current}
        />
      )}
      {tileSet && <p class="muted centred">{tileSet}</p>}
    </>
  );
}

function OtherGameButtons({ win, game }: { win: WinState; game: OtherGame }) {
  const { draft, set, editing } = win;

  function checkThere(): void {
    // A photo is sorted into sets and flowers by its game, so one that is unchanged is read again.
    const isAsRead = counted(draft.hand).every(({ box, named }) => box && !named);
    const photo = isAsRead ? editing.camera.lastPhoto : null;
    if (photo) handOverPhoto(photo);
    set({ winner: undefined, discarder: undefined, flags: [], liable: null });
    // A phone whose rules were only guessed takes the game as its own, for the next photo.
    if (token.value === null && recall("rules") === null) ownRules.value = game.preset;
    replace("hand", { rules: game.preset });
  }

  return (
    <>
      <Button kind="link" onClick={() => editing.change(withAnswered(draft.hand, "other_game"))}>
        {t("No, it is {game}", { game: win.context.rules.game_name })}
      </Button>
      <Button kind="main" onClick={checkThere}>
        {t("Check it as {game}", { game: game.name })}
      </Button>
    </>
  );
}

/** The way on from a hand that is not Mahjong: more tiles, or out, with the table's penalty. */
function LosingFooter({ win }: { win: WinState }) {
  const { draft, context, judgement, begin, show } = win;
  const answer = judgement.check.answer?.answer;

  function leave(): void {
    if (!judgement.error && !context.corrects) begin(blankWin(context));
    back();
  }

  const main = isShort(draft.hand, context.rules) ? (
    <Button kind="main" onClick={() => show("keypad")}>
      {t("Add tiles")}
    </Button>
  ) : (
    <Button kind="main" onClick={leave}>
      {t("Done")}
    </Button>
  );
  // Flowers that were skipped may be all that the hand lacks, so they come before any penalty.
  const { hand } = draft;
  const skippedFlowers =
    hand.answered.includes("garden") && flowerCount(hand) !== inRole(hand, "flower").length;
  let wayOut = answer && hasPenalty(win) && <PenaltyButton win={win} />;
  if (skippedFlowers && answer?.verdict === "under_minimum") {
    wayOut = <Button onClick={() => show("flowers")}>{t("Count flowers")}</Button>;
  }
  const hasAdvice = Boolean(answer?.advice ?? answer?.waits?.length);
  return (
    <>
      {answer && hasAdvice ? (
        <Advice answer={answer} />
      ) : (
        <p class="muted centred">{t("Is a tile wrong? Tap it to change it.")}</p>
      )}
      {wayOut ? (
        <Grid columns={2}>
          {wayOut}
          {main}
        </Grid>
      ) : (
        main
      )}
    </>
  );
}

/** The open question, or else the money, or else the way on from a hand that does not win. */
export function ShownHandFooter({ win, question }: Props) {
  const { draft, context, judgement } = win;
  const { check, busy, error, retry } = judgement;
  const answer = check.last?.answer;
  const isWinning = !error && answer?.mahjong === true;
  if (question) return <QuestionCard question={question} />;
  if (error?.passing) {
    return (
      <Button kind="main" onClick={retry}>
        {t("Try again")}
      </Button>
    );
  }
  const otherGame = otherGameOf(win);
  if (otherGame) return <OtherGameButtons win={win} game={otherGame} />;
  if (!isWinning && !busy && !waitsForPeople(win)) return <LosingFooter win={win} />;
  if (context.atTable && draft.moment) {
    return (
      <Collect
        events={isWinning ? winEvents(draft, context) : null}
        moment={draft.moment}
        lacking={whoIsMissing(draft) ?? t("One moment…")}
        waits={busy}
        note={context.corrects?.note}
        onDone={win.entered}
      />
    );
  }
  return (
    <>
      {isWinning && answer.payments && (
        <SharesBySeat payments={answer.payments} context={context} />
      )}
      <Button kind="main" disabled={!isWinning} onClick={win.entered}>
        {waitsForPeople(win) ? whoIsMissing(draft) : t("Done")}
      </Button>
    </>
  );
}
