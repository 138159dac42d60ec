// The dice that were entered for this hand. They outlast the dice screen, so that the deal is drawn
// from them, and so that a roll can be corrected without being counted from the new mano.
import { signal } from "@preact/signals";
import type { RequestOf } from "../../api/call";
import { mySeat } from "../../state/player";
import { rules } from "../../state/rules";
import { facts, names, seatOf, table, token } from "../../state/table";
import { type Dice, whole } from "./roll";

export interface Rolls {
  step: "mano" | "wall";
  /** Who was picked as the roller or the mano. Null until somebody is. */
  seat: number | null;
  forMano: Dice;
  forWall: Dice;
}

interface Entered extends Rolls {
  hand: string;
  /** The table's mano when they were entered, and the one that this phone then told it of. */
  manos: (number | null)[];
}

const NO_ROLLS: Rolls = { step: "mano", seat: null, forMano: [0, 0], forWall: [0, 0] };
const entered = signal<Entered | null>(null);

const currentHand = () => JSON.stringify([token.value, table.value?.hand, facts.value?.away]);
const tablesMano = () => facts.value?.dealer ?? null;

/** Returns the rolls entered in this hand, or none if another phone has named another mano. */
export function rollsThisHand(): Rolls {
  const kept = entered.value;
  const stillHold = kept?.hand === currentHand() && kept.manos.includes(tablesMano());
  return stillHold ? kept : NO_ROLLS;
}

export function changeRolls(changes: Partial<Rolls>): void {
  const told = rollsThisHand() === NO_ROLLS ? [] : (entered.value?.manos ?? []);
  const manos = [...new Set([...told, tablesMano()])];
  entered.value = { ...rollsThisHand(), ...changes, hand: currentHand(), manos };
}

/** Keeps the rolls when the table's mano becomes `mano`, because they are what named that seat. */
export function expectMano(mano: number): void {
  entered.value = { ...rollsThisHand(), hand: currentHand(), manos: [tablesMano(), mano] };
}

export function forgetRolls(): void {
  entered.value = null;
}

/** Returns the seat that usually rolls for the mano: the last winner's, or else this phone's. */
export function likelyRoller(): number {
  const lastWinner = seatOf(table.value?.last_win?.wins[0]?.player ?? null);
  const isPlaying = (seat: number | null): seat is number =>
    seat !== null && !facts.value?.away.includes(seat);
  return [lastWinner, mySeat.value, 0, 1, 2].find(isPlaying) ?? 0;
}

/** Makes the referee's request. Until a seat or a roll is entered, the table's mano stands. */
export function diceRequest({ seat, forMano, forWall }: Rolls): RequestOf<"referee.dice"> {
  const away = facts.value?.away ?? [];
  const mano = tablesMano();
  const manoStands = mano !== null && !away.includes(mano) && whole(forMano).length === 0;
  return {
    rules: rules.value.rules,
    players: names.value,
    relative_names: table.value === null,
    seat: seat ?? (manoStands ? mano : likelyRoller()),
    mano_dice: whole(forMano),
    wall_dice: whole(forWall),
    away,
  };
}
