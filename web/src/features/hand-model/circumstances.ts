// The facts about a win or a tie that no hand shows: the joker, the dice, the wind and the flags.
import { type EventOf, type Moment, moment, type TableEvent } from "../../sync/outbox";
import { seatAt, type TableContext } from "./table-context";

export interface Circumstances {
  flags: string[];
  joker: string | null;
  doubles: boolean;
  roundWind: string | null;
  liable: number | null;
  /** The table as its author saw it on beginning. Null away from one. */
  moment: Moment | null;
}

type Called = EventOf<"win"> | EventOf<"tie">;

export function noCircumstances(context: TableContext): Circumstances {
  const begun = context.atTable ? moment() : null;
  return { flags: [], joker: null, doubles: false, roundWind: null, liable: null, moment: begun };
}

/** The moment to post a draft with. One about an earlier hand names that hand. */
export function momentOf({ moment: began }: Circumstances, context: TableContext): Moment | null {
  return began && { ...began, hand: context.pastHand ?? began.hand };
}

/** Reads the circumstances back from an entry, for its correction. */
export function circumstancesOf(event: Called, context: TableContext): Circumstances {
  const flags = event.flags ?? [];
  return {
    ...noCircumstances(context),
    flags: flags.filter((flag) => flag !== "doubles"),
    doubles: flags.includes("doubles"),
    joker: event.joker ?? null,
    roundWind: event.round_wind ?? null,
    liable: event.liable ?? null,
  };
}

/** The joker in force. The table's comes before the draft's, except in a correction. */
export function jokerOf(given: Circumstances, context: TableContext): string | null {
  if (!context.rules.uses_jokers) return null;
  return context.corrects
    ? (given.joker ?? context.facts.joker)
    : (context.facts.joker ?? given.joker);
}

export const roundWindOf = (given: Circumstances, context: TableContext) =>
  given.roundWind ?? context.facts.round_wind;

/** The rules' ticks that are entered as flags, or as house bonuses. */
export const ticksVia = (context: TableContext, via: "flags" | "bonuses") =>
  context.rules.ticks.filter((tick) => tick.via === via);

/** The ticked ids that these rules offer. A correction keeps all of its entry's. */
export function offered(ids: string[], via: "flags" | "bonuses", context: TableContext): string[] {
  if (context.corrects) return ids;
  return ids.filter((id) => ticksVia(context, via).some((tick) => tick.id === id));
}

/** The circumstances as fields of a request to the referee. */
export function forReferee(given: Circumstances, context: TableContext) {
  const { facts, rules } = context;
  const doubles = rules.uses_doubles && (facts.doubles || given.doubles);
  return {
    flags: [...offered(given.flags, "flags", context), ...(doubles ? ["doubles"] : [])],
    joker: jokerOf(given, context),
    dealer: rules.has_rounds ? (facts.dealer ?? 0) : 0,
    round_wind: roundWindOf(given, context),
    draws: facts.draws,
    away: facts.away,
    liable: rules.has_liability ? (seatAt(context, given.liable) ?? null) : null,
  };
}

/** The events that enter a win or a tie, or that correct the entry of `context`. */
export function eventsFor(
  called: Called,
  given: Circumstances,
  context: TableContext,
): TableEvent[] {
  const { corrects, facts, rules } = context;
  const flags = offered(given.flags, "flags", context);
  const liable = rules.has_liability ? given.liable : null;
  if (corrects) {
    const before =
      corrects.event?.kind === "win" || corrects.event?.kind === "tie" ? corrects.event : null;
    const event = {
      ...called,
      flags: given.doubles ? [...flags, "doubles"] : flags,
      liable,
      joker: given.joker,
      round_wind: given.roundWind,
      away: before?.away,
      dealer: before?.dealer,
      draws: before?.draws,
    };
    return [{ kind: "correct", line: corrects.line, event }];
  }
  // The joker and the dice hold for the whole hand, so they are entries of their own.
  const events: TableEvent[] = [];
  if (rules.uses_jokers && given.joker && !facts.joker)
    events.push({ kind: "joker", tile: given.joker });
  if (rules.uses_doubles && given.doubles && !facts.doubles) events.push({ kind: "doubles" });
  return [...events, { ...called, flags, liable }];
}
