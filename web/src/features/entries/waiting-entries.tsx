// Shows the entries that the table has not taken yet, in place of the last result.
import { useState } from "preact/hooks";
import { newId } from "../../api";
import { rich, t } from "../../lib/i18n";
import { platform } from "../../lib/platform";
import { me } from "../../state/player";
import { table } from "../../state/table";
import { ignoreTapsBriefly, resend, withdraw } from "../../sync/outbox";
import { enqueue, isStuck, type Queued, queued } from "../../sync/queue";
import { canAnswerNow } from "../../sync/receive-table";
import { Button, Card, Fit, Grid, Sheet, toast } from "../../ui";
import { changesOf, outcomeOf } from "../money/outcome";
import { queuedWords } from "./queued-entry-text";

/** Withdraws an entry, and offers to restore it. */
async function giveUp(item: Queued): Promise<void> {
  // A new id, because the table may have been told to ignore the old one.
  const again = { request: { ...item.request, id: newId() }, madeAt: item.madeAt };
  ignoreTapsBriefly();
  toast(t("Withdrawn: {words}", { words: queuedWords(item) }), {
    label: t("Restore"),
    run: () => enqueue(again),
  });
  await withdraw(item);
}

function Stuck({ item }: { item: Queued }) {
  const choices = item.question?.choices ?? [];
  const hasWayOut = choices.some(({ answer }) => answer === null);
  return (
    <>
      <strong>{queuedWords(item)}</strong>
      <p role="alert">{item.question?.text ?? item.refusal}</p>
      <Grid columns={Math.max(choices.length + (hasWayOut ? 0 : 1), 2)}>
        {choices.map(({ label, answer }) => (
          <Button
            key={label}
            onClick={() => (answer === null ? giveUp(item) : resend(item, answer))}
          >
            {label}
          </Button>
        ))}
        {!item.question && <Button onClick={() => resend(item)}>{t("Try again")}</Button>}
        {!hasWayOut && <Button onClick={() => giveUp(item)}>{t("Withdraw it")}</Button>}
      </Grid>
    </>
  );
}

function Unsent({ item }: { item: Queued }) {
  return (
    <div class="spread">
      <h2>
        <Fit wraps>{queuedWords(item)}</Fit>
      </h2>
      <Button kind="link" class="take-back" icon="undo" onClick={() => giveUp(item)}>
        {t("Undo")}
      </Button>
    </div>
  );
}

/** A laptop is sent an entry. A phone by itself saves it. */
function notYetInWords(): string {
  return platform.kind === "phone" ? t("Not saved yet") : t("Not sent yet");
}

function AllWaiting({ onClose }: { onClose(): void }) {
  return (
    <Sheet title={notYetInWords()} onClose={onClose}>
      {queued.value.map((item) => (
        <Card key={item.request.id} tone={isStuck(item) ? "ask" : "plain"} class="unsent">
          {isStuck(item) ? <Stuck item={item} /> : <Unsent item={item} />}
          <p class="muted small">{t("Hand {hand}", { hand: item.request.hand })}</p>
        </Card>
      ))}
    </Sheet>
  );
}

/** Shows the table's newest entry, which an unanswered question would otherwise hide. */
function Since({ item }: { item: Queued }) {
  const view = table.value;
  const newest = view?.recent[0];
  const known = Math.max(item.question?.line ?? 0, item.request.seen);
  if (!view || !newest || newest.line <= known) return null;
  const outcome = outcomeOf(changesOf(newest, view.cash), me.value ?? null);
  return <p class="earlier">{rich("Meanwhile: {words}", { words: outcome ?? newest.words })}</p>;
}

export function WaitingEntries() {
  const [listed, setListed] = useState(false);
  const count = queued.value.length;
  // Undo must mean the newest entry, so one that is on its way comes before one that is stuck.
  const item = queued.value.filter((each) => !isStuck(each)).at(-1) ?? queued.value[0];
  if (!item) return null;
  return (
    <section class={`result unsent ${!canAnswerNow.value || isStuck(item) ? "delayed" : ""}`}>
      {isStuck(item) ? <Stuck item={item} /> : <Unsent item={item} />}
      <div class="spread">
        {!isStuck(item) && (
          <p class="muted">{canAnswerNow.value ? t("One moment…") : notYetInWords()}</p>
        )}
        {count > 1 && (
          <Button kind="link" onClick={() => setListed(true)}>
            {t("All {count} waiting", { count })}
          </Button>
        )}
      </div>
      {isStuck(item) && <Since item={item} />}
      {listed && <AllWaiting onClose={() => setListed(false)} />}
    </section>
  );
}
