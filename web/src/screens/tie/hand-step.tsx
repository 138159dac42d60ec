// One caller's hand, to answer a question about it or to change it.

import { HandTiles } from "../../features/hand-editor/hand-tiles";
import { RetakeButton } from "../../features/hand-editor/input-choices";
import { Headline } from "../../features/hand-editor/verdict";
import { notation } from "../../features/hand-model/hand-state";
import { nameAt } from "../../features/hand-model/table-context";
import { PhotoStrip } from "../../features/hand-photo/photo-view";
import { QuestionCard } from "../../features/hand-questions/question";
import { t } from "../../lib/i18n";
import { Button, Screen, Spacer } from "../../ui";
import { WaysInFor } from "./set-up-step";
import type { Open } from "./use-ruling";
import type { Tying } from "./use-tie";

interface Props {
  tie: Tying;
  person: number;
  open: Open | undefined;
  /** None where a question brought the player here: its answer leads on. */
  close?(): void;
}

export function HandStep({ tie, person, open, close }: Props) {
  const editing = tie.editingOf(person);
  const { held } = editing;
  const asking = open && tie.askingOf(open);
  const done = close && (
    <Button kind="main" onClick={close}>
      {t("Done")}
    </Button>
  );
  return (
    <Screen
      title={tie.title}
      class="hand"
      onBack={close}
      action={<RetakeButton editing={editing} read={tie.readFor(person)} />}
      felt={
        held.photo && (
          <PhotoStrip held={held} asked={asking?.pieces} onOpen={() => editing.open("photo")} />
        )
      }
      footer={notation(held) === "" ? <WaysInFor tie={tie} person={person} /> : done}
    >
      <Headline words={t("{name}'s hand", { name: nameAt(tie.place, person) })} />
      <HandTiles editing={editing} asking={asking} />
      {asking && <QuestionCard asking={asking} />}
      <Spacer />
      <Button kind="link" onClick={() => tie.show({ person, tool: "more" })}>
        {t("Flowers, more…")}
      </Button>
    </Screen>
  );
}
