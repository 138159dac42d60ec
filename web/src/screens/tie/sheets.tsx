// The rare things about a tie, and about each of its hands.

import { BonusTicks, CallRows, HandRows, PricedTicks } from "../../features/hand-editor/more-rows";
import { Tools } from "../../features/hand-editor/tools";
import { PriceList } from "../../features/hand-editor/verdict";
import { ticksVia } from "../../features/hand-model/circumstances";
import { nameAt } from "../../features/hand-model/table-context";
import { t } from "../../lib/i18n";
import { Row, Sheet } from "../../ui";
import { blankTie } from "./tie-draft";
import { claimIn } from "./use-ruling";
import type { Tying } from "./use-tie";

function TieMore({ tie }: { tie: Tying }) {
  const { draft, place, callers, set, begin, bringBack, show } = tie;
  const then = (action: () => void) => () => {
    action();
    show(null);
  };
  return (
    <Sheet title={t("More")} onClose={() => show(null)}>
      <PricedTicks
        label={t("Anything else?")}
        ticks={ticksVia(place, "flags").filter((tick) => !tick.self_drawn_only)}
        values={draft.flags}
        onChange={(flags) => set({ flags })}
      />
      <CallRows said={draft} place={place} winners={callers} say={set} />
      <Row
        title={t("Change the thrower, tile or callers")}
        onClick={then(() => set({ begun: false }))}
      />
      {bringBack && <Row title={t("Bring back the tie before")} onClick={then(bringBack)} />}
      {!place.corrects && (
        <Row title={t("Start again")} onClick={then(() => begin(blankTie(place), true))} />
      )}
    </Sheet>
  );
}

function HandMore({ tie, person }: { tie: Tying; person: number }) {
  const { place, heard, show } = tie;
  const editing = tie.editingOf(person);
  const answer = claimIn(heard.last, person, place)?.answer;
  return (
    <Sheet title={t("{name}'s hand", { name: nameAt(place, person) })} onClose={() => show(null)}>
      <BonusTicks editing={editing} place={place} />
      <HandRows editing={editing} read={tie.readFor(person)} />
      {answer && <PriceList answer={answer} />}
    </Sheet>
  );
}

export function Sheets({ tie }: { tie: Tying }) {
  const { sheet } = tie;
  if (sheet === null) return null;
  if (sheet === "more") return <TieMore tie={tie} />;
  if (sheet.tool === "more") return <HandMore tie={tie} person={sheet.person} />;
  return <Tools tool={sheet.tool} editing={tie.editingOf(sheet.person)} />;
}
