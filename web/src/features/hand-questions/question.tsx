// A question with all of its answers beside it.
import type { ComponentChildren } from "preact";
import { t } from "../../lib/i18n";
import { Button } from "../../ui";
import type { HandTile } from "../hand-model/hand-state";

/** One thing to ask, ready to draw. */
export interface Question {
  says: string;
  /** Whether the verdict waits for it, and not only the money. */
  decides: boolean;
  /** Ringed in the photo and in the hand. */
  pieces?: HandTile[];
  /** What it is about, where the hand does not show it. */
  shows?: ComponentChildren;
  /** Confirms what is drawn. It is offered as Yes, before the other answers. */
  yes?(): void;
  answers: ComponentChildren;
  /** The answer is one of the hand's own tiles. */
  onPick?(piece: HandTile): void;
}

export function QuestionCard({ question }: { question: Question }) {
  const { says, shows, yes, answers } = question;
  return (
    <fieldset class="card ask question" aria-label={says}>
      <div class="spread">
        <strong role="status">{says}</strong>
        {shows}
      </div>
      <div class="answers">
        {yes && <Button onClick={yes}>{t("Yes")}</Button>}
        {answers}
      </div>
    </fieldset>
  );
}
