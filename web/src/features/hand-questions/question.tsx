import type { ComponentChildren } from "preact";
import { t } from "../../lib/i18n";
import { Button } from "../../ui";
import type { HandTile } from "../hand-model/hand-state";

/** One thing to ask, ready to draw. */
export interface Asking {
  /** Empty where the answers bring their own question. */
  says: string;
  /** Whether the verdict waits for it, and not only the money. */
  decides: boolean;
  /** Ringed in the photo and in the hand. */
  pieces?: HandTile[];
  /** What it is about, where the hand does not show it. */
  shows?: ComponentChildren;
  /** Confirms what is drawn. If nothing else is open, the main button can do this and go on. */
  yes?(): void;
  answers: ComponentChildren;
  /** The answer is one of the hand's own tiles. */
  onPick?(piece: HandTile): void;
}

export function QuestionCard({ asking, withYes = true }: { asking: Asking; withYes?: boolean }) {
  const { says, shows, yes, answers } = asking;
  if (!says) return <div class="card ask">{answers}</div>;
  return (
    <fieldset class="card ask question" aria-label={says}>
      <div class="spread">
        <strong role="status">{says}</strong>
        {shows}
      </div>
      <div class="answers">
        {yes && withYes && <Button onClick={yes}>{t("Yes")}</Button>}
        {answers}
      </div>
    </fieldset>
  );
}
