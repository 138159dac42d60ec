// One caller's hand, to answer a question about it or to change it.
import { t } from "../app/language";
import { HandTiles } from "../hand/hand-tiles";
import { notation } from "../hand/held";
import { PhotoStrip } from "../hand/photo-view";
import { nameAt } from "../hand/place";
import { QuestionCard } from "../hand/question";
import { Headline } from "../hand/verdict";
import { RetakeButton } from "../hand/ways-in";
import { Button, Screen, Spacer } from "../ui";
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
