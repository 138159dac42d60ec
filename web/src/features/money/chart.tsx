// Balances over a night or a season. Lines differ by dash as well as by colour.
import { signedMoney } from "../../state/money";
import { Name } from "../../ui";
import "./chart.css";

const [WIDTH, HEIGHT, EDGE, WORDS] = [320, 170, 8, 22];
const DASHES = ["", "9 5", "2 5", "12 5 2 5"];
const COLOURS = 5; // as many as chart.css has

const pen = (person: number) => ({
  class: `pen pen-${person % COLOURS}`,
  "stroke-dasharray": DASHES[person % DASHES.length],
});

interface Props {
  label: string;
  names: string[];
  /** Everyone's balance at each step. It is drawn from zero. */
  steps: number[][];
  currency?: string;
}

export function Chart({ label, names, steps, currency }: Props) {
  const points = steps[0]?.some(Boolean) ? [[], ...steps] : steps;
  if (points.length < 2) return null;
  const low = points.flat().reduce((a, b) => Math.min(a, b), 0);
  const high = points.flat().reduce((a, b) => Math.max(a, b), 0);
  const x = (step: number) => EDGE + ((WIDTH - 2 * EDGE) * step) / (points.length - 1);
  const y = (cents: number) => WORDS + ((HEIGHT - 2 * WORDS) * (high - cents)) / (high - low || 1);
  const line = (person: number) =>
    points.map((point, step) => `${x(step)},${y(point[person] ?? 0)}`);
  return (
    <figure class="card chart">
      <svg viewBox={`0 0 ${WIDTH} ${HEIGHT}`} role="img" aria-label={label}>
        <line class="zero" x1={EDGE} x2={WIDTH - EDGE} y1={y(0)} y2={y(0)} />
        <text x={EDGE} y={14}>
          {signedMoney(high, currency)}
        </text>
        <text x={EDGE} y={HEIGHT - 4}>
          {signedMoney(low, currency)}
        </text>
        {names.map((name, person) => (
          <polyline key={name} {...pen(person)} points={line(person).join(" ")} />
        ))}
      </svg>
      <figcaption>
        {names.map((name, person) => (
          <span key={name}>
            <svg viewBox="0 0 32 8" aria-hidden="true">
              <line {...pen(person)} x1={2} x2={30} y1={4} y2={4} />
            </svg>
            <Name>{name}</Name>
          </span>
        ))}
      </figcaption>
    </figure>
  );
}
