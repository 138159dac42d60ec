// One caller's tiles on a screen of their own, to answer a question about them or to change them.
import { HandTiles } from "../../features/hand-editor/hand-tiles";
import { RetakeButton } from "../../features/hand-editor/input-choices";
import { useTightFit } from "../../features/hand-editor/use-tight-fit";
import { Headline } from "../../features/hand-editor/verdict";
import { nameAt } from "../../features/hand-model/table-context";
import { PhotoStrip } from "../../features/hand-photo/photo-view";
import { GivenAnswers } from "../../features/hand-questions/given-answers";
import { QuestionCard } from "../../features/hand-questions/question";
import { isComplete } from "../../features/hand-questions/use-verdict";
import { t } from "../../lib/i18n";
import { BarButton, Button, Screen } from "../../ui";
import { claimIn } from "./use-ruling";
import type { TieState } from "./use-tie";

interface Props {
  tie: TieState;
  title: string;
  person: number;
  close(): void;
}

export function CallerHand({ tie, title, person, close }: Props) {
  const editing = tie.editingFor(person);
  const open = tie.result.open.find((each) => each.person === person);
  const question = open && tie.questionFor(open);
  const answer = claimIn(tie.result.last, person, tie.context)?.answer;
  // Nobody is ruled against while a question may yet save them.
  const isUndecided = tie.result.open.some(({ decides }) => decides);
  const whyNot = answer && !answer.mahjong && !isUndecided ? answer.reasons.join(" ") : "";
  useTightFit();
  const actions = (
    <>
      <RetakeButton editing={editing} />
      <BarButton icon="menu" label={t("More")} onClick={() => tie.show({ person, tool: "more" })} />
    </>
  );
  const photo = editing.hand.photo && (
    <PhotoStrip hand={editing.hand} asked={question?.pieces} onOpen={() => editing.open("photo")} />
  );
  const done = (
    <Button kind="main" onClick={close}>
      {t("Done")}
    </Button>
  );
  return (
    <Screen
      title={title}
      class="hand"
      onBack={close}
      action={actions}
      felt={photo}
      footer={question ? <QuestionCard question={question} /> : done}
    >
      <Headline
        words={t("{name}'s hand", { name: nameAt(tie.context, person) })}
        lines={[whyNot]}
      />
      <HandTiles editing={editing} question={question} />
      {!question && (
        <GivenAnswers
          editing={editing}
          isComplete={isComplete(answer?.verdict)}
          assumesExposed={tie.result.assumedExposed.includes(person)}
        />
      )}
    </Screen>
  );
}
