// One entry in full, and what can be done about it.
import { useState } from "preact/hooks";
import type { EntryView } from "../../api/types.gen";
import { Amounts, CoinList } from "../../features/money/amounts";
import { WinTiles, worthOf } from "../../features/money/win-view";
import { t } from "../../lib/i18n";
import { dayAndTimeOf } from "../../lib/time";
import { moment, post } from "../../sync/outbox";
import { Button, Card, Grid, Sheet } from "../../ui";
import { type Correction, correctionsOf } from "./corrections";

export function EntrySheet(props: { entry: EntryView; cash: boolean; onClose(): void }) {
  const { entry, cash, onClose } = props;
  const [began] = useState(moment);
  const { line, event, voided_by } = entry;

  const actions: Correction[] = [];
  if (voided_by !== null) {
    actions.push({
      label: t("Restore"),
      run: () => post({ kind: "void", line: voided_by }, began),
    });
  } else if (event && event.kind !== "void" && !entry.fixed) {
    actions.push({ label: t("Undo"), run: () => post({ kind: "void", line }, began) });
    actions.push(...correctionsOf(entry, began));
  }
  if (entry.can_mark_paid) {
    actions.push({ label: t("Mark it paid"), run: () => post({ kind: "paid", line }, began) });
  }

  function choose(action: Correction): unknown {
    onClose();
    return action.run();
  }
  const footer = actions.length > 0 && (
    <Grid columns={Math.min(actions.length, 2)}>
      {actions.map((action) => (
        <Button key={action.label} onClick={() => choose(action)}>
          {action.label}
        </Button>
      ))}
    </Grid>
  );
  const by = entry.by && t("entered by {name}", { name: entry.by });
  return (
    <Sheet title={entry.words} onClose={onClose} footer={footer}>
      <p class="muted">{[dayAndTimeOf(entry.at), by].filter(Boolean).join(" · ")}</p>
      {entry.note && <p>{entry.note}</p>}
      {entry.ruling && <p>{entry.ruling}</p>}
      {entry.wins.map((win) => (
        <Card key={win.player}>
          <strong>{worthOf(win)}</strong>
          <WinTiles win={win} size="small" />
          {win.how.length > 0 && <p class="muted">{win.how.join(" ")}</p>}
        </Card>
      ))}
      {entry.parts.map((part) => (
        <div key={part.words}>
          {entry.parts.length > 1 && <p class="label">{part.words}</p>}
          <Amounts amounts={part.amounts} />
        </div>
      ))}
      {(cash || entry.parts.length === 0) && <CoinList coins={entry.moves} />}
    </Sheet>
  );
}
