// One player's claim to have won, in whichever way it was given: tiles, ticks or a number of faan.
import type { Description } from "../../api/types.gen";
import { offered } from "./circumstances";
import { counted, EMPTY_HAND, flowerCount, type HandState, notation } from "./hand-state";
import type { TableContext } from "./table-context";

/**
 * Tiles come before ticks, and ticks before faan. What is passed over is kept, so that taking the
 * tiles or the last tick away brings it back.
 */
export interface Claim {
  /** The tiles, if any were shown. Its flower count and house bonuses hold without them too. */
  hand: HandState;
  /** Null until something is ticked. */
  ambitions: string[] | null;
  faan: number | null;
}

/** A claim with the flags of its win, which are ticked beside the ambitions. */
export type Ticked = Claim & { flags: string[] };
export type Tick = Description["ticks"][number];

export const BLANK_CLAIM: Claim = { hand: EMPTY_HAND, ambitions: null, faan: null };

export const countsFaan = (rules: Description) => rules.faan_rows.length > 0;
export const showsTiles = ({ hand }: Claim) => counted(hand).length > 0;

/** Whether it has a value. A game that is counted in faan has no plain win to assume. */
export function isValued(claim: Claim, rules: Description): boolean {
  return showsTiles(claim) || claim.ambitions !== null || claim.faan !== null || !countsFaan(rules);
}

interface ClaimFields {
  hand?: string;
  ambitions?: string[];
  faan?: number;
  flowers: number | null;
  bonuses: string[];
}

/** The claim as fields of a request or an event. */
export function claimFields(claim: Claim, context: TableContext): ClaimFields {
  const { hand, ambitions, faan } = claim;
  const rest = { flowers: flowerCount(hand), bonuses: offered(hand.bonuses, "bonuses", context) };
  if (showsTiles(claim)) return { hand: notation(hand), ...rest };
  if (ambitions !== null) return { ambitions, ...rest };
  if (faan !== null) return { faan, ...rest };
  return countsFaan(context.rules) ? rest : { ambitions: [], ...rest };
}

/** How often the claim has this tick. Only a pattern that a hand can hold twice goes above 1. */
export function timesTicked({ ambitions, flags, hand }: Ticked, { id, via }: Tick): number {
  if (via === "flowers") return hand.flowers === 0 ? 1 : 0;
  const ids = { ambitions: ambitions ?? [], flags, bonuses: hand.bonuses }[via];
  return ids.filter((other) => other === id).length;
}

/** Ticks once more, up to the most that a hand can hold, and then clears. */
export function withTick(ticked: Ticked, tick: Tick): Ticked {
  const times = (timesTicked(ticked, tick) + 1) % (tick.most + 1);
  const changed = (ids: string[]) => [
    ...ids.filter((id) => id !== tick.id),
    ...Array<string>(times).fill(tick.id),
  ];
  let { hand, flags } = ticked;
  let ambitions = ticked.ambitions ?? [];
  // A house bonus is added to any value, so it leaves a chosen faan in force.
  if (tick.via === "bonuses")
    return { ...ticked, hand: { ...hand, bonuses: changed(hand.bonuses) } };
  if (tick.via === "flowers") hand = { ...hand, flowers: times > 0 ? 0 : null };
  if (tick.via === "flags") flags = changed(flags);
  if (tick.via === "ambitions") ambitions = changed(ambitions);
  const isAnyTicked = ambitions.length + flags.length > 0 || hand.flowers === 0;
  return { ...ticked, hand, flags, ambitions: isAnyTicked ? ambitions : null };
}

/** Sets the hand's whole faan, which takes the place of every tick but the house bonuses. */
export function withFaan(ticked: Ticked, faan: number): Ticked {
  return { ...ticked, faan, ambitions: null, flags: [], hand: { ...ticked.hand, flowers: null } };
}
