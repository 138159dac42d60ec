// A tied call, as a short path: who threw what, each caller's hand, any question, the ruling.
import "./tie.css";
import { useState } from "preact/hooks";
import { type HandState, notation } from "../../features/hand-model/hand-state";
import type { TableContext } from "../../features/hand-model/table-context";
import { WithTableContext } from "../../features/hand-model/with-table-context";
import { Reading } from "../../features/hand-photo/use-camera";
import { t } from "../../lib/i18n";
import type { Params } from "../../lib/router";
import { HandStep } from "./hand-step";
import { RulingStep } from "./ruling-step";
import { SetUpStep } from "./set-up-step";
import { Sheets } from "./sheets";
import { handOf, isSetUp } from "./tie-draft";
import { type Tying, useTie } from "./use-tie";

function Step({ tie }: { tie: Tying }) {
  const { draft, place, callers, heard } = tie;
  const [opened, setOpened] = useState<number | null>(null);
  const lacking = callers.find((person) => notation(handOf(draft, person)) === "");
  if (!draft.begun || !isSetUp(draft, place)) return <SetUpStep tie={tie} lacking={lacking} />;

  if (opened !== null && callers.includes(opened)) {
    const open = heard.open.find(({ person }) => person === opened);
    return <HandStep tie={tie} person={opened} open={open} close={() => setOpened(null)} />;
  }
  const [open] = heard.open;
  if (open?.person !== undefined && (open.decides || tie.askingOf(open).onPick)) {
    return <HandStep tie={tie} person={open.person} open={open} />;
  }
  return <RulingStep tie={tie} lacking={lacking} openHand={setOpened} />;
}

function Tie(props: { title: string; place: TableContext; params: Params; entered: HandState[] }) {
  const tie = useTie(props.title, props.place, props.params, props.entered);
  if (tie.camera.reading) return <Reading title={tie.title} picture={tie.camera.reading.picture} />;
  return (
    <>
      <Step tie={tie} />
      <Sheets tie={tie} />
    </>
  );
}

export function TieScreen({ params }: { params: Params }) {
  const title = params.correct ? t("Correct the tie") : t("Tied Mahjong");
  return (
    <WithTableContext title={title} line={params.correct}>
      {(place, entered) => <Tie title={title} place={place} params={params} entered={entered} />}
    </WithTableContext>
  );
}
