// The ruling on a tie, and what is still worth asking about it.
import { type AnswerOf, type Asked, useAnswer } from "../../api";
import { counted } from "../../features/hand-model/hand-state";
import {
  namesAreRelative,
  personIn,
  seatAt,
  type TableContext,
} from "../../features/hand-model/table-context";
import { callersOf, claimOf, type TieDraft, tieRequest } from "../../features/hand-model/tie-draft";
import {
  type Doubt,
  differ,
  doubtsAboutTiles,
  doubtsAboutWorth,
  trialsOf,
  worthAsking,
} from "../../features/hand-questions/photo-doubts";
import type { RefereeQuestion } from "../../features/hand-questions/referee-questions";
import { answeredKinds, appliesTo } from "../../features/hand-questions/use-verdict";

export type Ruling = AnswerOf<"referee.tie">["ruling"];

export interface OpenQuestion {
  about: Doubt | RefereeQuestion;
  /** Whose hand it is about. The joker is nobody's. */
  person: number | undefined;
  /** Whether the ruling waits for it, and not only the money. */
  decides: boolean;
}

export interface RulingState {
  ruling: Ruling | undefined;
  /** The newest ruling of all, to draw tiles by while the next one comes. */
  last: Ruling | undefined;
  /** The callers whose ambitions or faan can change the winner or the money. */
  toValue: number[];
  open: OpenQuestion[];
  /** The callers whose money rests on their sets that lie apart being exposed. */
  assumedExposed: number[];
  busy: boolean;
  error: Asked<unknown>["error"];
  retry(): void;
}

export function claimIn(ruling: Ruling | undefined, person: number, context: TableContext) {
  return ruling?.claims.find(({ seat }) => seat === seatAt(context, person));
}

export function useRuling(draft: TieDraft, context: TableContext): RulingState {
  const rules = context.rules.rules;
  const callers = callersOf(draft, context);
  const call = tieRequest(draft, context);
  const handOf = (person: number) => claimOf(draft, person, context).hand;
  const answered = callers.flatMap((person) =>
    answeredKinds(handOf(person), person, context).map((kind) => ({
      kind,
      seat: seatAt(context, person) ?? 0,
    })),
  );
  const asked = useAnswer(
    "referee.tie",
    call && {
      rules,
      players: context.names,
      relative_names: namesAreRelative(context),
      ...call,
      settled: answered,
    },
  );

  const windIsKnown = context.atTable || draft.roundWind !== null;
  const ofEach = (doubtsOf: (person: number) => Doubt[]) =>
    callers.flatMap((person) => doubtsOf(person).map((doubt) => ({ ...doubt, person })));
  const aboutTiles = ofEach((person) => doubtsAboutTiles(handOf(person), context.rules));
  const aboutWorth = ofEach((person) =>
    counted(handOf(person)).length > 0
      ? doubtsAboutWorth(handOf(person), context.rules, windIsKnown)
      : [],
  );
  const doubts = [...aboutTiles, ...aboutWorth];
  const trials = trialsOf(doubts);
  const ties = trials.flatMap(({ doubt, hand, roundWind = draft.roundWind }) => {
    const claim = { ...claimOf(draft, doubt.person, context), hand };
    const other = { ...draft, roundWind, claims: { ...draft.claims, [doubt.person]: claim } };
    return tieRequest(other, context) ?? call ?? [];
  });
  const tried = useAnswer(
    "referee.tie_outcomes",
    call && trials.length > 0 ? { rules, ties: [call, ...ties] } : null,
  );

  const ruling = asked.answer?.ruling;
  const busy = asked.busy || tried.busy;
  const error = asked.error ?? tried.error;
  function retry(): void {
    asked.retry();
    tried.retry();
  }
  const last = call ? asked.last : undefined;
  const toValue = last?.to_value.flatMap((seat) => personIn(context, seat) ?? []) ?? [];
  const result = { ruling, last: last?.ruling, toValue, busy, error, retry };
  if (!call || busy || error?.passing) return { ...result, open: [], assumedExposed: [] };

  const [asItIs, ...otherwise] = tried.answer?.outcomes ?? [];
  const changed = trials.filter((_, at) => tried.error || differ(asItIs, otherwise[at]));
  const overturning = trials.filter((_, at) => differ(asItIs?.winners, otherwise[at]?.winners));
  const answerOf = (person: number) => claimIn(ruling, person, context)?.answer;
  const worth = worthAsking(doubts, changed, ({ person }) => !answerOf(person)?.mahjong).filter(
    (doubt) => appliesTo(doubt, answerOf(doubt.person)?.verdict),
  );

  const ofPhotos = worth.map((doubt) => ({
    about: doubt,
    person: doubt.person,
    decides: doubt.kind !== "exposure" || overturning.some((trial) => trial.doubt === doubt),
  }));
  const ofReferee = (asked.answer?.questions ?? []).map((question) => ({
    about: question,
    person: personIn(context, question.seat),
    decides: question.decides,
  }));
  const first = ofPhotos.filter(({ about }) => aboutTiles.includes(about));
  const open = [...first, ...ofReferee, ...ofPhotos.filter((each) => !first.includes(each))];
  // The layout guide says to lay exposed sets apart, so that is asked only if the ruling rests on it.
  const assumed = open.filter(({ about, decides }) => about.kind === "exposure" && !decides);
  return {
    ...result,
    assumedExposed: assumed.flatMap(({ person }) => person ?? []),
    open: open
      .filter((each) => !assumed.includes(each))
      .sort((one, other) => Number(other.decides) - Number(one.decides)),
  };
}
