// The referee's answer, in a headline and a line or two.
import type { CheckAnswer } from "../../api/types.gen";
import { t } from "../../lib/i18n";
import { Tile, TileRow } from "../../tiles";
import { Card, Fit } from "../../ui";
import { ChineseName } from "../rules/chinese-name";

const MOST_TILES_ADVISED = 7; // what fits on one line beside the words
const LONG_WORTH = 8; // letters, as in "3 faan, 8 chips"

export function flowersInWords(count: number): string {
  if (count === 0) return t("no flowers");
  return count === 1 ? t("1 flower") : t("{count} flowers", { count });
}

/** "Mahjong ₱20 + All Chow ₱5 · 3 flowers" */
function madeOf({ items, flowers }: CheckAnswer): string {
  const priced = items.map(({ name, price }) => `${name} ${price.replace(/^\+/, "")}`.trim());
  const unbroken = priced.map((words) => words.replaceAll(" ", "\u00a0"));
  const garden = flowers ? flowersInWords(flowers).replace(" ", "\u00a0") : "";
  return [unbroken.join(" + "), garden].filter(Boolean).join(" · ");
}

interface HeadlineProps {
  words: string;
  end?: string;
  won?: boolean;
  lines?: string[];
}

export function Headline({ words, end, won = false, lines = [] }: HeadlineProps) {
  const colour = won ? "red" : "";
  return (
    <div class={`verdict ${won ? "won" : ""}`} role="status">
      <div class="spread">
        <h2 class={`headline ${colour}`}>
          <Fit>{words}</Fit>
        </h2>
        {end && (
          <Fit class={`headline ${colour} ${end.length > LONG_WORTH ? "long" : ""}`}>{end}</Fit>
        )}
      </div>
      {lines.filter(Boolean).map((line) => (
        <p key={line} class="muted">
          {line}
        </p>
      ))}
    </div>
  );
}

interface VerdictProps {
  answer: CheckAnswer;
  /** What the hand's worth still waits for. It is said in place of a worth that may change. */
  pending?: string;
}

export function Verdict({ answer, pending }: VerdictProps) {
  const { mahjong, headline, worth, reasons } = answer;
  if (mahjong && pending) return <Headline words={headline} won lines={[pending]} />;
  const lines = mahjong ? [madeOf(answer)] : [reasons.join(" ")];
  return (
    <Headline words={headline} end={mahjong ? worth : undefined} won={mahjong} lines={lines} />
  );
}

/** One line on what would make a hand win, where the table allows advice. */
export function Advice({ answer: { advice, waits } }: { answer: CheckAnswer }) {
  const [best] = advice?.discards ?? [];
  let [words, tiles] = [t("These would help"), advice?.helps ?? []];
  if (waits?.length) [words, tiles] = [t("You win with"), waits];
  else if (best) [words, tiles] = [t("and wait for"), best.waits];
  if (tiles.length === 0) return null;
  const unshown = tiles.length - MOST_TILES_ADVISED;
  return (
    <p class="advice">
      {best && !waits?.length && (
        <>
          <span>{t("Throw")}</span>
          <Tile name={best.tile} size="small" />
        </>
      )}
      <span>{words}</span>
      <TileRow tiles={tiles.slice(0, MOST_TILES_ADVISED)} size="small" />
      {unshown > 0 && <span>+{unshown}</span>}
    </p>
  );
}

/** Each part of the hand's value, with what the referee assumed. */
export function PriceList({ answer: { items, notes, how, layout } }: { answer: CheckAnswer }) {
  const hasJoker = layout.some(({ jokers }) => jokers.length > 0);
  const remarks = [...how, ...notes];
  if (hasJoker) remarks.push(t("J marks a joker."));
  if (items.some(({ customary }) => customary)) {
    remarks.push(t("† Customary: not from this table's rulebook."));
  }
  if (items.length + remarks.length === 0) return null;
  return (
    <Card>
      {items.map(({ name, chinese, price, customary }, place) => (
        <p key={place} class="spread">
          <span>
            {name} <ChineseName name={chinese} /> {customary && "†"}
          </span>
          <span class="amount">{price}</span>
        </p>
      ))}
      {remarks.map((remark) => (
        <p key={remark} class="muted small">
          {remark}
        </p>
      ))}
    </Card>
  );
}
