// Keeps in view what was answered or assumed about a hand, so that it can be changed.
import { t } from "../../lib/i18n";
import { TileRow } from "../../tiles";
import { Button } from "../../ui";
import type { Editing } from "../hand-editor/editing";
import {
  concealed,
  facesOf,
  flowerCount,
  type HandState,
  type HandTile,
  inRole,
  meldAround,
  meldsOf,
  withAnswered,
  withMeld,
} from "../hand-model/hand-state";

/** The sets that the photo showed apart, as far as they are still whole. */
function setsLaidApart(hand: HandState): HandTile[][] {
  const inSets = [...inRole(hand, "meld"), ...inRole(hand, "hand")];
  return (hand.laidApart ?? [])
    .map((ids) => inSets.filter(({ id }) => ids.includes(id)))
    .filter((set) => set.length === 3)
    .filter(([first]) => first && !meldAround(hand, first)?.secret);
}

/** Makes every set that the photo showed apart exposed, or every one concealed. */
export function withSetsApart(hand: HandState, exposed: boolean): HandState {
  let result = hand;
  for (const set of setsLaidApart(hand)) {
    const meld = set[0] && meldAround(result, set[0]);
    if (meld && !exposed) result = concealed(result, meld);
    if (exposed && set.every(({ role }) => role === "hand")) result = withMeld(result, set);
  }
  return withAnswered(result, "exposed");
}

/** The answers that left the hand as it was, which the tiles therefore do not show. */
export function answersOutOfSight(
  hand: HandState,
  isComplete: boolean,
): { kind: string; words: string }[] {
  const isAllConcealed = meldsOf(hand).every(({ secret }) => secret);
  const hasNoWinningTile = inRole(hand, "winning").length === 0;
  const isUncounted = flowerCount(hand) === null;
  const answers = [
    { kind: "kong", words: t("Nothing more declared"), holds: true },
    { kind: "last_tile", words: t("Not won yet"), holds: hasNoWinningTile },
    { kind: "winning_tile", words: t("Winning tile not known"), holds: hasNoWinningTile },
    { kind: "garden", words: t("Flowers skipped"), holds: isUncounted },
    { kind: "flowers", words: t("Some flowers"), holds: isUncounted },
    { kind: "flowers", words: t("No flowers"), holds: flowerCount(hand) === 0 },
    {
      kind: "exposed",
      words: t("All concealed"),
      holds: isComplete && isAllConcealed && setsLaidApart(hand).length === 0,
    },
  ];
  return answers.filter(({ kind, holds }) => holds && hand.answered.includes(kind));
}

function ExposureAnswer({ editing: { hand, change } }: { editing: Editing }) {
  const sets = setsLaidApart(hand);
  const exposed = sets.filter(([first]) => first?.role === "meld").length;
  if (sets.length === 0) return null;
  const says =
    sets.length === 1
      ? t("Was this set made from a discard?")
      : t("Were these made from discards?");
  return (
    <fieldset class="given-answer" aria-label={says}>
      {sets.length === 1 && <TileRow tiles={facesOf(sets.flat()).sort()} size="tiny" />}
      <span class="muted">{says}</span>
      <Button pressed={exposed === sets.length} onClick={() => change(withSetsApart(hand, true))}>
        {t("Yes")}
      </Button>
      <Button pressed={exposed === 0} onClick={() => change(withSetsApart(hand, false))}>
        {t("No")}
      </Button>
    </fieldset>
  );
}

interface Props {
  editing: Editing;
  /** Whether the tiles have a winning shape. Until then it does not matter which are exposed. */
  isComplete: boolean;
  /** Whether the money rests on the sets that lie apart being exposed. */
  assumesExposed: boolean;
}

export function GivenAnswers({ editing, isComplete, assumesExposed }: Props) {
  const { hand, change } = editing;
  const answers = answersOutOfSight(hand, isComplete);

  function askAgain(): void {
    const kinds = answers.map(({ kind }) => kind);
    const flowers = kinds.includes("flowers") ? null : hand.flowers;
    change({ ...hand, flowers, answered: hand.answered.filter((kind) => !kinds.includes(kind)) });
  }

  return (
    <>
      {(assumesExposed || hand.answered.includes("exposed")) && (
        <ExposureAnswer editing={editing} />
      )}
      {answers.length > 0 && (
        <div class="given-answer">
          <span class="muted">{answers.map(({ words }) => words).join(" · ")}</span>
          <Button kind="link" onClick={askAgain}>
            {t("Change")}
          </Button>
        </div>
      )}
    </>
  );
}
