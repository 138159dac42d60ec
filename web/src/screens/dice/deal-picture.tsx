// One step of the deal, seen from above: the four walls, the players and what they hold.
import type { AnswerOf } from "../../api";
import { t } from "../../lib/i18n";
import { mySeat } from "../../state/player";
import { rules } from "../../state/rules";
import { facts, names, SEATS } from "../../state/table";
import { Face } from "./roll";

type Deal = AnswerOf<"referee.deal">;
type Step = Deal["steps"][number];

// In the picture's own units, measured from its centre.
const STACKS = 18;
const STACK_WIDTH = 10;
const WALL_START = 92;
const OUTSIDE = 121;
const HALF_SIZE = 132;
const DEPTH_BY_HEIGHT = [16, 8, 16, 21, 21]; // a stack of 0 tiles leaves a faint trace

/** Returns the side that a seat is drawn on: 0 is the bottom, 1 the right, 2 the top. */
const sideOf = (seat: number, viewer: number) => (seat - viewer + 4) % 4;

/** Returns where a stack would be if its wall were at the bottom, and the turn to its own side. */
function placeOf(stack: number, viewer: number): { x: number; degrees: number } {
  const fromTheRight = (stack % STACKS) + 0.5;
  return {
    x: (STACKS / 2 - fromTheRight) * STACK_WIDTH,
    degrees: -90 * sideOf(Math.floor(stack / STACKS), viewer),
  };
}

function stackClass(stack: number, step: Step): string {
  const mark = step.marks.findIndex(({ stacks }) => stacks.includes(stack));
  const isHandful = step.marks.length > 1 && step.marks.every(({ label }) => label);
  if (step.heights[stack] === 0) return "gone";
  if (mark >= 0) return isHandful && mark % 2 === 1 ? "marked other" : "marked";
  return step.reserve.includes(stack) ? "reserve" : "";
}

/** Writes a mark's label upright, outside the middle of its stacks. */
function MarkLabel({ mark, viewer }: { mark: Step["marks"][number]; viewer: number }) {
  const middle = (mark.stacks.length - 1) / 2;
  const one = placeOf(mark.stacks[Math.floor(middle)] ?? 0, viewer);
  const other = placeOf(mark.stacks[Math.ceil(middle)] ?? 0, viewer);
  const x = one.degrees === other.degrees ? (one.x + other.x) / 2 : one.x;
  const upright = `rotate(${one.degrees}) translate(${x} ${OUTSIDE}) rotate(${-one.degrees})`;
  return <text transform={upright}>{mark.label}</text>;
}

function Arrow({ step, viewer }: { step: Step; viewer: number }) {
  const { x, degrees } = placeOf(step.arrow_at, viewer);
  const alongTheWall = (direction: number) => (
    <path
      class="arrow"
      d="M0 -6V2H30m-7 -6l7 6l-7 6"
      transform={`rotate(${degrees}) translate(${x} ${OUTSIDE}) scale(${direction} 1)`}
    />
  );
  if (step.arrow === "replacements") return alongTheWall(1);
  return (
    <>
      {alongTheWall(-1)}
      {step.arrow === "turns" && <path class="arrow" d="M34 76Q72 72 76 34m-7 7l7 -7l5 8" />}
    </>
  );
}

function Walls({ step, viewer }: { step: Step; viewer: number }) {
  const box = [-HALF_SIZE, -HALF_SIZE, 2 * HALF_SIZE, 2 * HALF_SIZE].join(" ");
  return (
    <svg class="walls" viewBox={box} aria-hidden="true">
      {step.heights.map((height, stack) => {
        const { x, degrees } = placeOf(stack, viewer);
        return (
          <rect
            key={stack}
            class={stackClass(stack, step)}
            x={x - STACK_WIDTH / 2 + 0.6}
            y={WALL_START}
            width={STACK_WIDTH - 1.2}
            height={DEPTH_BY_HEIGHT[height]}
            rx={1.5}
            transform={`rotate(${degrees})`}
          />
        );
      })}
      {step.marks.map((mark) => (
        <MarkLabel key={mark.stacks[0]} mark={mark} viewer={viewer} />
      ))}
      {step.arrow && <Arrow step={step} viewer={viewer} />}
    </svg>
  );
}

function tilesInWords(count: number | undefined): string {
  return count ? t("{count} tiles", { count }) : "";
}

/** The step's words say all that this shows, so a screen reader hears only its title. */
export function DealPicture(props: { deal: Deal; step: Step; showDice: boolean }) {
  const { deal, step, showDice } = props;
  const viewer = mySeat.value ?? deal.mano;
  const playing = SEATS.filter((seat) => !facts.value?.away.includes(seat));
  const at = (seat: number) => `side-${sideOf(seat, viewer)}`;
  return (
    <div class="deal-picture" role="img" aria-label={step.title}>
      <Walls step={step} viewer={viewer} />
      {playing.map((seat) => (
        <p key={seat} class={`who ${at(seat)}`} style={{ gridArea: at(seat) }} data-may-clip>
          {seat === deal.mano && <strong>{rules.value.words.dealer}: </strong>}
          {names.value[seat]}
        </p>
      ))}
      <div class="inside">
        {SEATS.map((seat) => (
          <p key={seat} class={at(seat)} style={{ gridArea: at(seat) }}>
            <b>{step.labels[seat]}</b>
            {tilesInWords(step.held[seat])}
          </p>
        ))}
        <div class="middle">
          {showDice && deal.dice.map((die, place) => <Face key={place} number={die} />)}
          {step.reserve.length > 0 && <span class="reserve-name">{deal.reserve_name}</span>}
        </div>
      </div>
    </div>
  );
}
