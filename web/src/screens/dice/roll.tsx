// Two dice, as two rows of faces to tap.
import { t } from "../../lib/i18n";
import { Button, Choice } from "../../ui";

/** 0 is a die not yet entered. */
export type Dice = [number, number];

const FACES = [1, 2, 3, 4, 5, 6];
// Places on a 3 by 3 grid, counted from the top left.
const PIPS = [[4], [2, 6], [2, 4, 6], [0, 2, 6, 8], [0, 2, 4, 6, 8], [0, 2, 3, 5, 6, 8]];

export function Face({ number }: { number: number }) {
  return (
    <svg class={`die die-${number}`} viewBox="0 0 30 30" role="img" aria-label={String(number)}>
      {PIPS[number - 1]?.map((place) => (
        <circle
          key={place}
          cx={5 + 10 * (place % 3)}
          cy={5 + 10 * Math.floor(place / 3)}
          r={number === 1 ? 6 : 3.6}
        />
      ))}
    </svg>
  );
}

/** Returns the dice as the referee takes them: both, or none while one is missing. */
export const whole = (dice: Dice): number[] => (dice.includes(0) ? [] : dice);

/** Lets a player enter a roll, or have one made. */
export function Roll({ dice, onChange }: { dice: Dice; onChange(dice: Dice): void }) {
  const options = FACES.map((value) => ({ value, label: <Face number={value} /> }));
  const thrown = () => 1 + Math.floor(Math.random() * 6);
  const row = { hideLabel: true, columns: 6, options };
  return (
    <>
      <Choice
        {...row}
        label={t("First die")}
        value={dice[0]}
        onChange={(die) => onChange([die, dice[1]])}
      />
      <Choice
        {...row}
        label={t("Second die")}
        value={dice[1]}
        onChange={(die) => onChange([dice[0], die])}
      />
      <Button kind="link" icon="dice" onClick={() => onChange([thrown(), thrown()])}>
        {t("Roll for me")}
      </Button>
    </>
  );
}
