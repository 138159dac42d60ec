// The ruling on a tie, and what is still worth asking about it.
import { type AnswerOf, type Asked, useAnswer } from "../../api";
import { personIn, seatAt, type TableContext } from "../../features/hand-model/table-context";
import {
  type Doubt,
  differ,
  doubtsAboutTiles,
  doubtsAboutWorth,
  trialsOf,
  worthAsking,
} from "../../features/hand-questions/photo-doubts";
import type { RefereeQuestion } from "../../features/hand-questions/referee-questions";
import { appliesTo, settledFor } from "../../features/hand-questions/use-verdict";
import { callersOf, handOf, type TieDraft, tieCall } from "./tie-draft";

export type Ruling = AnswerOf<"referee.tie">["ruling"];

export interface Open {
  about: Doubt | RefereeQuestion;
  /** Whose hand it is about. The joker is nobody's. */
  person: number | undefined;
  /** Whether the ruling waits for it, and not only the money. */
  decides: boolean;
}

export interface Heard {
  ruling: Ruling | undefined;
  /** The newest ruling of all, to draw tiles by while the next one comes. */
  last: Ruling | undefined;
  open: Open[];
  busy: boolean;
  error: Asked<unknown>["error"];
  retry(): void;
}

export function claimIn(ruling: Ruling | undefined, person: number, place: TableContext) {
  return ruling?.claims.find(({ seat }) => seat === seatAt(place, person));
}

export function useRuling(draft: TieDraft, place: TableContext): Heard {
  const rules = place.rules.rules;
  const callers = callersOf(draft, place);
  const call = tieCall(draft, place);
  const settled = callers.flatMap((person) =>
    settledFor(handOf(draft, person), person, place).map((kind) => ({
      kind,
      seat: seatAt(place, person) ?? 0,
    })),
  );
  const heard = useAnswer("referee.tie", call && { rules, players: place.names, ...call, settled });

  const windIsKnown = place.atTable || draft.roundWind !== null;
  const ofEach = (doubtsOf: (person: number) => Doubt[]) =>
    callers.flatMap((person) => doubtsOf(person).map((doubt) => ({ ...doubt, person })));
  const aboutTiles = ofEach((person) => doubtsAboutTiles(handOf(draft, person), place.rules));
  const aboutWorth = ofEach((person) =>
    doubtsAboutWorth(handOf(draft, person), place.rules, windIsKnown),
  );
  const doubts = [...aboutTiles, ...aboutWorth];
  const trials = trialsOf(doubts);
  const ties = trials.flatMap(({ doubt, held, roundWind = draft.roundWind }) => {
    const other = { ...draft, roundWind, hands: { ...draft.hands, [doubt.person]: held } };
    return tieCall(other, place) ?? call ?? [];
  });
  const tried = useAnswer(
    "referee.tie_outcomes",
    call && trials.length > 0 ? { rules, ties: [call, ...ties] } : null,
  );

  const ruling = heard.answer?.ruling;
  const busy = heard.busy || tried.busy;
  const error = heard.error ?? tried.error;
  function retry(): void {
    heard.retry();
    tried.retry();
  }
  const result = { ruling, last: heard.last?.ruling, busy, error, retry };
  if (!call || busy || error?.passing) return { ...result, open: [] };

  const [asItIs, ...otherwise] = tried.answer?.outcomes ?? [];
  const changed = trials.filter((_, at) => tried.error || differ(asItIs, otherwise[at]));
  const overturning = trials.filter((_, at) => differ(asItIs?.winners, otherwise[at]?.winners));
  const answerOf = (person: number) => claimIn(ruling, person, place)?.answer;
  const worth = worthAsking(doubts, changed, ({ person }) => !answerOf(person)?.mahjong).filter(
    (doubt) => appliesTo(doubt, answerOf(doubt.person)?.verdict),
  );

  const ofPhotos = worth.map((doubt) => ({
    about: doubt,
    person: doubt.person,
    decides: doubt.kind !== "exposure" || overturning.some((trial) => trial.doubt === doubt),
  }));
  const ofReferee = (heard.answer?.questions ?? []).map((question) => ({
    about: question,
    person: personIn(place, question.seat),
    decides: question.decides,
  }));
  const first = ofPhotos.filter(({ about }) => aboutTiles.includes(about));
  const open = [...first, ...ofReferee, ...ofPhotos.filter((each) => !first.includes(each))];
  return {
    ...result,
    open: open.sort((one, other) => Number(other.decides) - Number(one.decides)),
  };
}
