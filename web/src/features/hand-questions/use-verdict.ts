// The verdict on a draft, and what is still worth asking about it.
import { type Asked, useAnswer } from "../../api";
import type { AnswerOf, RequestOf } from "../../api/call";
import { table } from "../../state/table";
import type { HandState } from "../hand-model/hand-state";
import type { TableContext } from "../hand-model/table-context";
import { callOf, type WinDraft } from "../hand-model/win-draft";
import {
  type Doubt,
  differ,
  doubtsAboutTiles,
  doubtsAboutWorth,
  trialsOf,
  worthAsking,
} from "./photo-doubts";
import type { RefereeQuestion } from "./referee-questions";

type Settled = NonNullable<RequestOf<"referee.check">["settled"]>[number];

const REFEREES_KINDS: Settled[] = [
  "kong",
  "last_tile",
  "winning_tile",
  "garden",
  "flowers",
  "exposed",
];
const COMPLETE = ["win", "under_minimum", "chow_barred"];

export interface Judgement {
  check: Asked<AnswerOf<"referee.check">>;
  /** In the order to ask them. Empty while `busy`. */
  open: (Doubt | RefereeQuestion)[];
  busy: boolean;
  error: Asked<unknown>["error"];
  retry(): void;
}

export const isDoubt = (each: Doubt | RefereeQuestion): each is Doubt => "otherwise" in each;

/** The referee's questions that are not to be put about this player's hand. */
export function settledFor(
  held: HandState,
  person: number | undefined,
  place: TableContext,
): Settled[] {
  const settled = REFEREES_KINDS.filter((kind) => held.settled.includes(kind));
  // Nearly everybody has flowers, so only somebody who began with none is asked if that still holds.
  const hadNone = !place.corrects && table.value?.players[person ?? -1]?.flowers === 0;
  return hadNone ? settled : [...settled, "flowers"];
}

/** Which flowers a hand has only matters once it is complete. */
export function appliesTo(doubt: Doubt, verdict: string | undefined): boolean {
  return doubt.kind !== "flower_numbers" || COMPLETE.includes(verdict ?? "");
}

export function useVerdict(draft: WinDraft, place: TableContext): Judgement {
  const { held } = draft;
  const rules = place.rules.rules;
  const call = callOf(draft, place);
  const hasTiles = call.hand !== "";
  const settled = settledFor(held, draft.winner, place);
  const check = useAnswer("referee.check", hasTiles ? { rules, ...call, settled } : null);

  const aboutTiles = doubtsAboutTiles(held, place.rules);
  const windIsKnown = place.atTable || draft.roundWind !== null;
  const doubts = [...aboutTiles, ...doubtsAboutWorth(held, place.rules, windIsKnown)];
  const trials = trialsOf(doubts);
  const calls = trials.map((trial) =>
    callOf({ ...draft, held: trial.held, roundWind: trial.roundWind ?? draft.roundWind }, place),
  );
  const tried = useAnswer(
    "referee.outcomes",
    trials.length > 0 ? { rules, calls: [call, ...calls] } : null,
  );

  const busy = check.busy || tried.busy;
  const error = check.error ?? tried.error;
  function retry(): void {
    check.retry();
    tried.retry();
  }
  if (busy || error?.passing) return { check, open: [], busy, error, retry };

  const [asItIs, ...otherwise] = tried.answer?.outcomes ?? [];
  const changed = trials.filter((_, index) => tried.error || differ(asItIs, otherwise[index]));
  const answer = check.answer?.answer;
  const worth = worthAsking(doubts, changed, () => !answer?.mahjong).filter((doubt) =>
    appliesTo(doubt, answer?.verdict),
  );
  const open = [
    ...worth.filter((doubt) => aboutTiles.includes(doubt)),
    ...(check.answer?.questions ?? []),
    ...worth.filter((doubt) => !aboutTiles.includes(doubt)),
  ];
  return { check, open, busy, error: check.error, retry };
}
