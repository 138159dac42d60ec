// The sheet that shows a rare entry's amounts before it is posted.
import { t } from "../../lib/i18n";
import { table } from "../../state/table";
import { type Moment, moment, post, type TableEvent } from "../../sync/outbox";
import { usePreview } from "../../sync/use-preview";
import { Button, Notice, prompt, Sheet } from "../../ui";
import { Amounts, CoinList } from "../money/amounts";

/** Shows what an entry would pay, and posts it on a second tap. Returns true if it was posted. */
export async function confirmEntry(title: string, event: TableEvent, began: Moment = moment()) {
  const confirmed = await prompt<{ quote?: string }>(function Confirming(done) {
    const { preview, shown, refusal, ready } = usePreview([event], began);
    const enter = (
      <Button kind="main" disabled={!ready} onClick={() => done({ quote: preview?.quote })}>
        {t("Enter it")}
      </Button>
    );
    return (
      <Sheet title={title} onClose={() => done()} footer={enter} class="confirming">
        {refusal && <Notice tone="error">{refusal.message}</Notice>}
        {shown && shown.entry.words !== title && <p>{shown.entry.words}</p>}
        {shown && <Amounts amounts={shown.amounts} />}
        {shown?.amounts.length === 0 && table.value?.for_money && (
          <p class="muted">{t("No money moves.")}</p>
        )}
        {shown && table.value?.cash && <CoinList coins={shown.entry.moves} />}
      </Sheet>
    );
  });
  return confirmed !== undefined && post(event, { ...began, ...confirmed });
}
