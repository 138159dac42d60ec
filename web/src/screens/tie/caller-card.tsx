// One caller of a tie: what their hand is worth, and the buttons that value it.
import type { CheckAnswer } from "../../api/types.gen";
import { countsFaan, isValued, showsTiles } from "../../features/hand-model/claim";
import { meldsOf } from "../../features/hand-model/hand-state";
import { nameAt } from "../../features/hand-model/table-context";
import { claimOf } from "../../features/hand-model/tie-draft";
import { t, withCommas } from "../../lib/i18n";
import { HandView } from "../../tiles";
import { Button, Fit } from "../../ui";
import { claimIn } from "./use-ruling";
import type { TieState } from "./use-tie";

/** A claim's ambitions, or why it is not Mahjong. */
function inWords({ mahjong, items, headline }: CheckAnswer): string {
  if (!mahjong) return headline;
  const ambitions = items.filter(({ id }) => id !== "base" && id !== "faan");
  return withCommas(ambitions.map(({ name }) => name));
}

/** The words of a button that opens a caller's ticks. */
export function valueWords({ context: { rules } }: TieState): string {
  return countsFaan(rules) ? t("Faan") : rules.words.ambitions;
}

interface Props {
  tie: TieState;
  person: number;
  openHand(): void;
}

export function CallerCard({ tie, person, openHand }: Props) {
  const { draft, context, callers, result, show } = tie;
  const { rules } = context;
  const claim = claimOf(draft, person, context);
  const hasTiles = showsTiles(claim);
  const name = nameAt(context, person);
  // Nobody is ruled against while a question may yet save them.
  const isUndecided = result.error !== undefined || result.open[0]?.decides === true;
  const ruled = isUndecided ? undefined : claimIn(result.last, person, context);
  const answer = isValued(claim, rules) ? ruled?.answer : undefined;
  const needsValue = result.toValue.includes(person);
  const isTicked = claim.ambitions !== null || claim.faan !== null;

  let about = answer ? inWords(answer) : "";
  if (answer?.mahjong && !about && needsValue && !countsFaan(rules)) about = t("A plain hand");
  if (result.assumedExposed.includes(person)) {
    const count = meldsOf(claim.hand).filter(({ secret }) => !secret).length;
    about = [about, t("{count} exposed", { count })].filter(Boolean).join(" · ");
  }
  const showsWorth = answer?.mahjong && answer.worth && (needsValue || isTicked || hasTiles);
  const canTick = rules.ticks.length > 0 && (needsValue || isTicked || answer?.mahjong === false);
  return (
    <fieldset class={`card caller ${ruled?.wins ? "chosen" : ""}`} aria-label={name}>
      <div class="spread">
        <div class="who">
          <Fit class="name">{showsWorth ? `${name} · ${answer.worth}` : name}</Fit>
          {about && <Fit class="muted small">{about}</Fit>}
        </div>
        {hasTiles && (
          <Button kind="link" onClick={openHand}>
            {t("Tiles")}
          </Button>
        )}
        {!hasTiles && canTick && (
          <Button kind="link" onClick={() => show({ person, tool: "ticks" })}>
            {valueWords(tie)}
          </Button>
        )}
        {!hasTiles && (
          <Button kind="link" onClick={() => tie.photograph(person)}>
            {t("Photo")}
          </Button>
        )}
      </div>
      {hasTiles && callers.length === 2 && (
        <HandView
          groups={tie.editingFor(person).groups.map((group) => ({ ...group, caption: undefined }))}
          size="row"
        />
      )}
    </fieldset>
  );
}
