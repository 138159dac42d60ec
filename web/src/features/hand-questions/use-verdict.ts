// The verdict on a draft, and what is still worth asking about it.
import { type Asked, useAnswer } from "../../api";
import type { AnswerOf, RequestOf } from "../../api/call";
import { table } from "../../state/table";
import type { HandState } from "../hand-model/hand-state";
import type { TableContext } from "../hand-model/table-context";
import { type WinDraft, winRequest } from "../hand-model/win-draft";
import {
  type Doubt,
  differ,
  doubtsAboutTiles,
  doubtsAboutWorth,
  trialsOf,
  worthAsking,
} from "./photo-doubts";
import type { RefereeQuestion } from "./referee-questions";

type QuestionKind = NonNullable<RequestOf<"referee.check">["settled"]>[number];

const REFEREES_KINDS: QuestionKind[] = [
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
  /** Whether the money rests on sets that lie apart being exposed. Null while that is not known. */
  assumesExposed: boolean | null;
  busy: boolean;
  error: Asked<unknown>["error"];
  retry(): void;
}

export const isDoubt = (each: Doubt | RefereeQuestion): each is Doubt => "otherwise" in each;

/** The referee's questions that are not to be put about this player's hand. */
export function answeredKinds(
  hand: HandState,
  person: number | undefined,
  context: TableContext,
): QuestionKind[] {
  const answered = REFEREES_KINDS.filter((kind) => hand.answered.includes(kind));
  // Nearly everybody has flowers, so only somebody who began with none is asked if that still holds.
  const hadNone = context.pastHand === null && table.value?.players[person ?? -1]?.flowers === 0;
  return hadNone ? answered : [...answered, "flowers"];
}

/** Whether a verdict is of tiles in a winning shape, even if they are not allowed to win. */
export const isComplete = (verdict: string | undefined) => COMPLETE.includes(verdict ?? "");

/** Whether to ask a doubt yet. Which flowers a hand has matters only once it is complete. */
export function appliesTo(doubt: Doubt, verdict: string | undefined): boolean {
  return doubt.kind !== "flower_numbers" || isComplete(verdict);
}

/** Asks the referee about the draft's tiles, and about each other way to read a doubtful photo. */
export function useVerdict(draft: WinDraft, context: TableContext): Judgement {
  const { hand } = draft;
  const rules = context.rules.rules;
  const call = winRequest(draft, context);
  const hasTiles = Boolean(call.hand);
  const answered = answeredKinds(hand, draft.winner, context);
  const request = { rules, ...call, settled: answered, skip_wrong_ticks: true };
  const check = useAnswer("referee.check", hasTiles ? request : null);

  const aboutTiles = doubtsAboutTiles(hand, context.rules);
  const windIsKnown = context.atTable || draft.roundWind !== null;
  const doubts = [...aboutTiles, ...doubtsAboutWorth(hand, context.rules, windIsKnown)];
  const trials = trialsOf(doubts);
  const calls = trials.map((trial) =>
    winRequest(
      { ...draft, hand: trial.hand, roundWind: trial.roundWind ?? draft.roundWind },
      context,
    ),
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
  if (busy || error?.passing) return { check, open: [], assumesExposed: null, busy, error, retry };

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
  // The layout guide says to lay exposed sets apart, so a hand that wins is taken at its word.
  const assumed = answer?.mahjong ? worth.find(({ kind }) => kind === "exposure") : undefined;
  return {
    check,
    open: open.filter((each) => each !== assumed),
    assumesExposed: assumed !== undefined,
    busy,
    error: check.error,
    retry,
  };
}
