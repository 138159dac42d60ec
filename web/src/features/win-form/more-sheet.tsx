// The win screen's More: the other ways to fill the draft, and what is rarely needed.
import { t } from "../../lib/i18n";
import { go } from "../../lib/router";
import { rules } from "../../state/rules";
import { Button, Row, Sheet } from "../../ui";
import { CircumstanceRows, HandRows } from "../hand-editor/more-rows";
import { PriceList } from "../hand-editor/verdict";
import { showsTiles } from "../hand-model/claim";
import { withoutTiles } from "../hand-model/hand-state";
import { blankWin } from "../hand-model/win-draft";
import { showAmbitions } from "../learn";
import { UnseenTicks } from "./ticks";
import type { WinState } from "./use-win";

interface Props {
  win: WinState;
  /** Switches the screen to its ticks. */
  showTicks(): void;
  /** Given where the bar has no button for a tie, and there can be one. */
  startTie?(): void;
}

export function MoreSheet({ win, showTicks, startTie }: Props) {
  const { draft, context, editing, set, begin, bringBack } = win;
  const checked = win.judgement.check.last;
  const close = () => win.show(null);
  const usesOwnRules = !context.atTable && context.rules === rules.value;
  const hasTiles = showsTiles(draft);
  const answer = hasTiles ? checked?.answer : undefined;

  const closing = (action: () => void) => () => {
    action();
    close();
  };
  function dropTiles(): void {
    begin({ ...draft, hand: withoutTiles(draft.hand) });
    showTicks();
  }

  const done = (
    <Button kind="main" detail={answer?.mahjong && answer.worth} onClick={close}>
      {t("Done")}
    </Button>
  );
  return (
    <Sheet title={t("More")} onClose={close} footer={hasTiles && done}>
      {hasTiles && (
        <UnseenTicks
          ticks={context.rules.ticks}
          ticked={draft}
          impossible={checked?.cannot_tick ?? []}
          onChange={({ flags, hand }) => set({ flags, hand })}
        />
      )}
      <CircumstanceRows given={draft} context={context} winners={[draft.winner]} set={set} />
      <HandRows editing={editing} />
      {hasTiles && context.atTable && (
        <Row title={t("Enter it without the tiles")} onClick={closing(dropTiles)} />
      )}
      {startTie && <Row title={t("Tied Mahjong")} onClick={startTie} />}
      {bringBack && <Row title={t("Go back to the hand before")} onClick={closing(bringBack)} />}
      {hasTiles && !context.corrects && (
        <Row title={t("Start again")} onClick={closing(() => begin(blankWin(context)))} />
      )}
      {usesOwnRules && (
        <Row title={t("House rules")} detail={context.rules.name} onClick={() => go("house")} />
      )}
      <Row
        title={context.rules.words.ambitions}
        detail={t("What each one means")}
        onClick={() => showAmbitions(answer?.ambitions[0], context.rules)}
      />
      {answer && <PriceList answer={answer} />}
    </Sheet>
  );
}
