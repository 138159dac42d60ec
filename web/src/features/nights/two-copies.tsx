// Puts the service's questions about a night that is being taken in, such as which of two copies
// counts, and shows both copies side by side.
import { call } from "../../api";
import type { TakenIn } from "../../api/types.gen";
import { t } from "../../lib/i18n";
import { openTable } from "../../lib/router";
import { visitedTables } from "../../state/visited-tables";
import { Button, Card, Fit, prompt, Sheet, toast } from "../../ui";
import "./two-copies.css";

type Copy = TakenIn["copies"][number];
type Question = NonNullable<TakenIn["question"]>;

function CopyCard({ copy: { title, hands, entries, more, standings } }: { copy: Copy }) {
  return (
    <Card class="copy">
      <h3>{title}</h3>
      <p class="muted">{hands === 1 ? t("1 hand") : t("{count} hands", { count: hands })}</p>
      <ul class="own-entries" aria-label={t("Only in this copy")}>
        {entries.map((words, place) => (
          <li key={place}>{words}</li>
        ))}
        {more > 0 && <li class="muted">{t("and {count} more", { count: more })}</li>}
      </ul>
      <ul class="totals" aria-label={t("Standings")}>
        {standings.map((words) => (
          <li key={words}>
            <Fit>{words}</Fit>
          </li>
        ))}
      </ul>
    </Card>
  );
}

/** Returns the chosen answer, or undefined if the player cancelled. */
function askAboutCopies(question: Question, copies: Copy[]): Promise<string | undefined> {
  return prompt<string>((done) => {
    const buttons = question.choices.flatMap(({ label, answer }) =>
      // The sheet's own Close cancels, which leaves the room to the copies.
      answer === null && copies.length > 0
        ? []
        : [
            <Button key={label} onClick={() => done(answer ?? undefined)}>
              {label}
            </Button>,
          ],
    );
    const title = copies.length > 0 ? t("Two copies of one night") : t("Open");
    return (
      <Sheet title={title} onClose={() => done()} footer={buttons}>
        <p>{question.text}</p>
        {copies.length > 0 && (
          <div class="two-copies">
            {copies.map((copy) => (
              <CopyCard key={copy.title} copy={copy} />
            ))}
          </div>
        )}
      </Sheet>
    );
  });
}

/**
 * Puts each question in turn, and sends the request again with all answers so far.
 * Returns the token of the night that counts, or undefined if the player cancelled.
 */
export async function finishTakingIn(
  first: TakenIn,
  sendAgain: (answers: string[]) => Promise<TakenIn | null | undefined>,
): Promise<string | undefined> {
  const answers: string[] = [];
  let taken: TakenIn | null | undefined = first;
  while (taken?.question) {
    const answer = await askAboutCopies(taken.question, taken.copies);
    if (answer === undefined) return undefined;
    answers.push(answer);
    taken = await sendAgain(answers);
  }
  // A copy to read says so on its own table.
  if (taken?.says.length && taken.outcome !== "copy") toast(taken.says.join(" "));
  return taken?.token ?? undefined;
}

/** Asks what to do with a stored copy that went on differently. Returns as `finishTakingIn`. */
export async function resolveCopy(token: string): Promise<string | undefined> {
  const send = (answers: string[]) =>
    call("nights.resolve", { token, holds: visitedTables.value, answers });
  return finishTakingIn(await send([]), send);
}

export async function resolveCopyAndOpen(token: string): Promise<void> {
  const kept = await resolveCopy(token);
  if (kept) openTable(kept);
}
