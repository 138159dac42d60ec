// One screen and one draft for a win, whether it is filled by ticks, faan, keyed tiles or a photo.
import "../hand-editor/hand.css";
import { useState } from "preact/hooks";
import type { Description } from "../../api/types.gen";
import { t } from "../../lib/i18n";
import { type Params, replace } from "../../lib/router";
import { me } from "../../state/player";
import { adoptRules, rules } from "../../state/rules";
import { table, token } from "../../state/table";
import type { Moment } from "../../sync/outbox";
import { BarButton, Button, Notice, Screen, Spacer } from "../../ui";
import { InputChoices, LayoutGuide, RetakeButton } from "../hand-editor/input-choices";
import { Tools } from "../hand-editor/tools";
import { useTightFit } from "../hand-editor/use-tight-fit";
import { showsTiles } from "../hand-model/claim";
import { nameAt, playing, type TableContext } from "../hand-model/table-context";
import { FEWEST_FOR_A_TIE, handOverTie, tieFromWin } from "../hand-model/tie-draft";
import { winEvents } from "../hand-model/win-draft";
import { WithTableContext } from "../hand-model/with-table-context";
import { PhotoStrip } from "../hand-photo/photo-view";
import { Reading } from "../hand-photo/use-camera";
import { StartingPoints } from "../rules/starting-points";
import { Collect } from "./collect";
import { MoreSheet } from "./more-sheet";
import { hasPenalty, PenaltyButton } from "./penalty-button";
import { questionOf, ShownHand, ShownHandFooter, whoIsMissing } from "./shown-hand";
import { type Start, useWin, type WinSetUp, type WinState } from "./use-win";
import { ValueChoices } from "./value-choices";
import { WhoRows } from "./who";

/** Says so if another phone has ended the hand since this one began to enter it. */
function AlreadyEntered({ began }: { began: Moment }) {
  const ending = table.value?.recent.find(
    ({ line, hand, event, voided_by }) =>
      line > began.seen &&
      hand === began.hand &&
      voided_by === null &&
      ["win", "tie", "draw"].includes(event?.kind ?? ""),
  );
  if (!ending) return null;
  return <Notice tone="ask">{t("Already entered: {words}", { words: ending.words })}</Notice>;
}

function titleOf({ atTable, corrects, pastHand: hand }: TableContext): string {
  if (hand === null) return atTable ? t("Mahjong!") : t("Check a hand");
  return corrects ? t("Correct hand {hand}", { hand }) : t("Add to hand {hand}", { hand });
}

/** Goes on to a tie, with all that was entered here. */
function turnIntoTie({ draft, forget }: WinState): void {
  // This phone's player is the winner only by default, and may be none of the callers.
  const isUntouched = !showsTiles(draft) && draft.ambitions === null && draft.faan === null;
  const winner = isUntouched && draft.winner === me.value ? undefined : draft.winner;
  handOverTie(tieFromWin({ ...draft, winner }));
  forget();
  replace("tie");
}

interface PartProps {
  win: WinState;
  title: string;
  people: number[];
}

function MoreButton({ win }: { win: WinState }) {
  return <BarButton icon="menu" label={t("More")} onClick={() => win.show("more")} />;
}

function WithTicks({ win, title, people }: PartProps) {
  const { draft, context, set, editing, bringBack } = win;
  const isNow = context.pastHand === null;
  const actions = (
    <>
      {isNow && people.length >= FEWEST_FOR_A_TIE && (
        <BarButton icon="scales" label={t("Tie")} showLabel onClick={() => turnIntoTie(win)} />
      )}
      <RetakeButton editing={editing} />
      <MoreButton win={win} />
    </>
  );
  const footer = draft.moment && (
    <Collect
      events={winEvents(draft, context)}
      moment={draft.moment}
      lacking={whoIsMissing(draft) ?? t("How many faan?")}
      note={context.corrects?.note}
      ifNotMahjong={hasPenalty(win) && <PenaltyButton win={win} />}
      onDone={win.entered}
    />
  );
  return (
    <Screen title={title} back="close" class="win" action={actions} footer={footer}>
      <WhoRows draft={draft} context={context} people={people} set={set} />
      <ValueChoices draft={draft} context={context} onChange={set} />
      {isNow && draft.moment && <AlreadyEntered began={draft.moment} />}
      {draft.liable !== null && (
        <p class="muted centred">
          {t("{name} pays for all.", { name: nameAt(context, draft.liable) })}
        </p>
      )}
      {bringBack && draft.liable === null && (
        <Button kind="link" class="earlier-hand" onClick={bringBack}>
          {t("Go back to the hand before")}
        </Button>
      )}
    </Screen>
  );
}

function WithNoTilesYet({ win, title }: PartProps) {
  const { context, editing } = win;
  const [isChoosing, setIsChoosing] = useState(false);
  function adopt(picked: Description): void {
    adoptRules(picked);
    replace("hand"); // the address may name the game that a photo was offered
  }
  return (
    <Screen
      title={context.pastHand === null ? t("Check a hand") : title}
      subtitle={context.rules.game_name}
      back="close"
      class="hand empty"
      action={<MoreButton win={win} />}
      felt={<LayoutGuide rules={context.rules} />}
      footer={<InputChoices editing={editing} />}
    >
      <p class="centred balanced">{t("Lay the tiles face up like this, and take one photo.")}</p>
      {token.value === null && (
        <Button kind="link" onClick={() => setIsChoosing(true)}>
          {t("Not {game}? Change the game", { game: context.rules.game_name })}
        </Button>
      )}
      {isChoosing && (
        <StartingPoints
          current={rules.value.rules}
          atTable={false}
          onPick={adopt}
          onClose={() => setIsChoosing(false)}
        />
      )}
    </Screen>
  );
}

/** Away from a table, nobody pays for a hand that loses, and only a seat's wind could save it. */
function asksWho({ context, judgement }: WinState): boolean {
  if (context.atTable || context.rules.has_rounds) return true;
  return judgement.check.last?.answer.mahjong === true;
}

function WithTiles({ win, title, people }: PartProps) {
  const { draft, context, set, editing, show } = win;
  const question = questionOf(win);
  useTightFit();
  const actions = (
    <>
      <RetakeButton editing={editing} />
      <MoreButton win={win} />
    </>
  );
  const photo = draft.hand.photo && (
    <PhotoStrip hand={draft.hand} asked={question?.pieces} onOpen={() => show("photo")} />
  );
  return (
    <Screen
      title={title}
      subtitle={context.rules.game_name}
      back="close"
      class="hand win"
      action={actions}
      felt={photo}
      footer={<ShownHandFooter win={win} question={question} />}
    >
      <ShownHand win={win} question={question} />
      {context.pastHand === null && draft.moment && <AlreadyEntered began={draft.moment} />}
      <Spacer />
      {asksWho(win) && <WhoRows draft={draft} context={context} people={people} set={set} />}
    </Screen>
  );
}

function Form(setUp: WinSetUp) {
  const win = useWin(setUp);
  const { draft, context, editing, sheet } = win;
  const [start, setStart] = useState(context.pastHand === null ? setUp.start : "ticks");
  // The buttons keep the people that the screen opened with, so that none moves under a finger.
  const [people] = useState(() => playing(context));
  const title = titleOf(context);
  const { reading } = editing.camera;
  if (reading) return <Reading title={title} picture={reading.picture} />;

  const isTicked = draft.ambitions !== null || draft.faan !== null;
  let Part = context.atTable && (start === "ticks" || isTicked) ? WithTicks : WithNoTilesYet;
  if (showsTiles(draft)) Part = WithTiles;
  const canTie = context.pastHand === null && people.length >= FEWEST_FOR_A_TIE;
  return (
    <>
      <Part win={win} title={title} people={people} />
      {sheet === "more" ? (
        <MoreSheet
          win={win}
          showTicks={() => setStart("ticks")}
          startTie={canTie && Part === WithTiles ? () => turnIntoTie(win) : undefined}
        />
      ) : (
        <Tools tool={sheet} editing={editing} />
      )}
    </>
  );
}

export function WinForm({ start, params }: { start: Start; params: Params }) {
  return (
    <WithTableContext title={t("Mahjong!")} params={params}>
      {(context, [entered]) => (
        <Form start={start} context={context} params={params} entered={entered} />
      )}
    </WithTableContext>
  );
}
