// A tied call: who threw, who called, what each hand is worth if the tie rule asks, and the ruling.
import "../../features/hand-editor/hand.css";
import "./tie.css";
import { useState } from "preact/hooks";
import { useTightFit } from "../../features/hand-editor/use-tight-fit";
import { type Claim, showsTiles } from "../../features/hand-model/claim";
import { playing, type TableContext } from "../../features/hand-model/table-context";
import {
  anyShowsTiles,
  claimOf,
  contestedTile,
  FEWEST_FOR_A_TIE,
} from "../../features/hand-model/tie-draft";
import { WithTableContext } from "../../features/hand-model/with-table-context";
import { Reading } from "../../features/hand-photo/use-camera";
import { peopleOptions } from "../../features/win-form/who";
import { t } from "../../lib/i18n";
import type { Params } from "../../lib/router";
import { tileName } from "../../tiles";
import { BarButton, Button, Choice, Notice, Screen, Ticks } from "../../ui";
import { CallerCard } from "./caller-card";
import { CallerHand } from "./caller-hand";
import { RulingHeadline, TieFooter } from "./ruling";
import { Sheets } from "./sheets";
import { type TieState, useTie } from "./use-tie";

interface CallersProps {
  tie: TieState;
  title: string;
  people: number[];
  openHand(person: number): void;
}

function Callers({ tie, title, people, openHand }: CallersProps) {
  const { draft, context, callers, sheet, set, show } = tie;
  useTightFit();
  const options = peopleOptions(people, context);
  const tile = contestedTile(draft, context);
  // With three at the table, the two who did not throw are the callers.
  const threw = (discarder: number) =>
    set(people.length === FEWEST_FOR_A_TIE ? { discarder, callers: people } : { discarder });
  // The sheet of ticks has the footer while it is open.
  const isTicking = typeof sheet === "object" && sheet?.tool === "ticks";
  return (
    <Screen
      title={title}
      subtitle={context.atTable ? undefined : context.rules.game_name}
      back="close"
      class="tie"
      action={<BarButton icon="menu" label={t("More")} onClick={() => show("more")} />}
      footer={!isTicking && <TieFooter tie={tie} />}
    >
      <div class="who-rows">
        <Choice
          label={t("Who threw it?")}
          options={options}
          value={draft.discarder}
          onChange={threw}
        >
          {tile && anyShowsTiles(draft, context) && (
            <Button kind="link" class="beside-label pill" onClick={() => show("tile")}>
              {tileName(tile)}
            </Button>
          )}
        </Choice>
        <Ticks
          label={t("Who called?")}
          options={options.map((each) => ({ ...each, disabled: each.value === draft.discarder }))}
          values={callers}
          onChange={(ticked) => set({ callers: ticked })}
        />
      </div>
      {callers.map((person) => (
        <CallerCard key={person} tie={tie} person={person} openHand={() => openHand(person)} />
      ))}
      <RulingHeadline tie={tie} />
    </Screen>
  );
}

interface Props {
  title: string;
  context: TableContext;
  params: Params;
  entered: Claim[];
}

function Tie({ title, context, params, entered }: Props) {
  const tie = useTie(context, params, entered);
  const { draft, callers, result, camera } = tie;
  // The buttons keep the people that the screen opened with, so that none moves under a finger.
  const [people] = useState(() => playing(context));
  const [opened, setOpened] = useState<number | null>(null);
  // The question that the player stepped back from, to see the whole tie.
  const [putOff, setPutOff] = useState<string | null>(null);
  if (camera.reading) return <Reading title={title} picture={camera.reading.picture} />;
  if (people.length < FEWEST_FOR_A_TIE) {
    return (
      <Screen title={title} back="close">
        <Notice>{t("A tie takes three players: one to throw, and two to call.")}</Notice>
      </Screen>
    );
  }

  // A question about particular tiles needs them in view, with their photo.
  const [open] = result.open;
  const question = open && tie.questionFor(open);
  const questionKey = open ? `${open.person} ${open.about.kind}` : null;
  const needsTiles =
    question?.pieces !== undefined ||
    question?.onPick !== undefined ||
    open?.about.kind === "warnings";
  const person = opened ?? (needsTiles && questionKey !== putOff ? open?.person : undefined);
  const isShown =
    person !== undefined && callers.includes(person) && showsTiles(claimOf(draft, person, context));
  function closeHand(): void {
    setOpened(null);
    setPutOff(questionKey);
  }
  return (
    <>
      {isShown ? (
        <CallerHand tie={tie} title={title} person={person} close={closeHand} />
      ) : (
        <Callers tie={tie} title={title} people={people} openHand={setOpened} />
      )}
      <Sheets tie={tie} />
    </>
  );
}

export function TieScreen({ params }: { params: Params }) {
  const title = params.correct ? t("Correct the tie") : t("Tied Mahjong");
  return (
    <WithTableContext title={title} params={{ correct: params.correct }}>
      {(context, entered) => (
        <Tie title={title} context={context} params={params} entered={entered} />
      )}
    </WithTableContext>
  );
}
