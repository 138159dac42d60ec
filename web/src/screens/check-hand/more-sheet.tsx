import type { CheckAnswer } from "../../api/types.gen";
import type { Editing } from "../../features/hand-editor/editing";
import { BonusTicks, CallRows, HandRows, PricedTicks } from "../../features/hand-editor/more-rows";
import { PriceList } from "../../features/hand-editor/verdict";
import { ticksVia } from "../../features/hand-model/circumstances";
import type { TableContext } from "../../features/hand-model/table-context";
import type { Drafting } from "../../features/hand-model/use-draft";
import { blankWin, type WinDraft } from "../../features/hand-model/win-draft";
import type { PhotoWork } from "../../features/hand-photo/use-camera";
import { t } from "../../lib/i18n";
import { Button, Row, Sheet } from "../../ui";

interface Props {
  drafting: Drafting<WinDraft>;
  editing: Editing;
  place: TableContext;
  answer: CheckAnswer | undefined;
  read: PhotoWork;
  close(): void;
}

export function MoreSheet({ drafting, editing, place, answer, read, close }: Props) {
  const { draft, set, begin, bringBack } = drafting;
  const flags = ticksVia(place, "flags");

  function tickFlags(ticked: string[]): void {
    const added = flags.filter(({ id }) => ticked.includes(id) && !draft.flags.includes(id));
    const drewIt = added.some((tick) => tick.self_drawn_only);
    set(drewIt ? { flags: ticked, discarder: null } : { flags: ticked });
  }

  function then(action: () => void): () => void {
    return () => {
      action();
      close();
    };
  }

  const done = (
    <Button kind="main" detail={answer?.mahjong && answer.worth} onClick={close}>
      {t("Done")}
    </Button>
  );
  return (
    <Sheet title={t("More")} class="tall" onClose={close} footer={done}>
      <PricedTicks
        label={t("Anything else?")}
        ticks={flags}
        values={draft.flags}
        onChange={tickFlags}
      />
      <BonusTicks editing={editing} place={place} />
      <CallRows said={draft} place={place} winners={[draft.winner]} say={set} />
      <HandRows editing={editing} read={read} />
      {bringBack && <Row title={t("Bring back the hand before")} onClick={then(bringBack)} />}
      {!place.corrects && (
        <Row title={t("Start again")} onClick={then(() => begin(blankWin(place), true))} />
      )}
      {answer && <PriceList answer={answer} />}
    </Sheet>
  );
}
