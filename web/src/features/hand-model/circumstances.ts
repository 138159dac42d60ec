// What holds for a whole call, whoever makes it: the joker, the dice, the wind, and its flags.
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

export function noCircumstances(place: TableContext): Circumstances {
  const begun = place.atTable ? moment() : null;
  return { flags: [], joker: null, doubles: false, roundWind: null, liable: null, moment: begun };
}

export function circumstancesOf(event: Called, place: TableContext): Circumstances {
  const flags = event.flags ?? [];
  return {
    ...noCircumstances(place),
    flags: flags.filter((flag) => flag !== "doubles"),
    doubles: flags.includes("doubles"),
    joker: event.joker ?? null,
    roundWind: event.round_wind ?? null,
    liable: event.liable ?? null,
  };
}

/** What the table knows comes first, since any phone may have entered it. A correction overrides. */
export function jokerOf(said: Circumstances, place: TableContext): string | null {
  if (!place.rules.uses_jokers) return null;
  return place.corrects ? (said.joker ?? place.facts.joker) : (place.facts.joker ?? said.joker);
}

export const roundWindOf = (said: Circumstances, place: TableContext) =>
  said.roundWind ?? place.facts.round_wind;

export const ticksVia = (place: TableContext, via: "flags" | "bonuses") =>
  place.rules.ticks.filter((tick) => tick.via === via);

/** Drops what was ticked under other rules. An entry's own ticks are kept whatever is offered. */
export function offered(ids: string[], via: "flags" | "bonuses", place: TableContext): string[] {
  if (place.corrects) return ids;
  return ids.filter((id) => ticksVia(place, via).some((tick) => tick.id === id));
}

/** As the referee's calls take them. */
export function forReferee(said: Circumstances, place: TableContext) {
  const { facts, rules } = place;
  const doubles = rules.uses_doubles && (facts.doubles || said.doubles);
  return {
    flags: [...offered(said.flags, "flags", place), ...(doubles ? ["doubles"] : [])],
    joker: jokerOf(said, place),
    dealer: rules.has_rounds ? (facts.dealer ?? 0) : 0,
    round_wind: roundWindOf(said, place),
    draws: facts.draws,
    away: facts.away,
    liable: rules.has_liability ? (seatAt(place, said.liable) ?? null) : null,
  };
}

/** The events that enter a win or a tie, or that correct the one at `place`. */
export function eventsFor(called: Called, said: Circumstances, place: TableContext): TableEvent[] {
  const { corrects, facts, rules } = place;
  const flags = offered(said.flags, "flags", place);
  const liable = rules.has_liability ? said.liable : null;
  if (corrects) {
    const before =
      corrects.event?.kind === "win" || corrects.event?.kind === "tie" ? corrects.event : null;
    const event = {
      ...called,
      flags: said.doubles ? [...flags, "doubles"] : flags,
      liable,
      joker: said.joker,
      round_wind: said.roundWind,
      away: before?.away,
      dealer: before?.dealer,
      draws: before?.draws,
    };
    return [{ kind: "correct", line: corrects.line, event }];
  }
  // The joker and the dice hold for the whole hand, so they are entries of their own.
  const events: TableEvent[] = [];
  if (rules.uses_jokers && said.joker && !facts.joker)
    events.push({ kind: "joker", tile: said.joker });
  if (rules.uses_doubles && said.doubles && !facts.doubles) events.push({ kind: "doubles" });
  return [...events, { ...called, flags, liable }];
}
