// The referee's answer, in a headline and a line or two.
import type { CheckAnswer } from "../../api/types.gen";
import { t } from "../../lib/i18n";
import { Tile, TileRow } from "../../tiles";
import { Card, Fit, Label } from "../../ui";

const DISCARDS_SHOWN = 2;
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

export function Verdict({ answer }: { answer: CheckAnswer }) {
  const { mahjong, headline, worth, reasons } = answer;
  const lines = mahjong ? [madeOf(answer)] : [reasons.join(" ")];
  return <Headline words={headline} end={worth} won={mahjong} lines={lines} />;
}

/** What would make a hand win, where the table allows advice. */
export function Advice({ answer: { advice, waits } }: { answer: CheckAnswer }) {
  if (waits?.length) {
    return (
      <Card>
        <Label>{t("You win with")}</Label>
        <TileRow tiles={waits} />
      </Card>
    );
  }
  if (advice?.discards.length) {
    return (
      <Card class="discards">
        {advice.discards.slice(0, DISCARDS_SHOWN).map(({ tile, waits: then }) => (
          <p key={tile}>
            <span>{t("Throw")}</span>
            <Tile name={tile} size="small" />
            <span>{t("and wait for")}</span>
            <TileRow tiles={then} size="small" />
          </p>
        ))}
      </Card>
    );
  }
  if (!advice?.helps.length) return null;
  return (
    <Card>
      <Label>{t("These would help")}</Label>
      <TileRow tiles={advice.helps} size="small" />
    </Card>
  );
}

/** Each part of the hand's value, with what the referee assumed. */
export function PriceList({ answer: { items, notes, how, layout } }: { answer: CheckAnswer }) {
  const hasJoker = layout.some(({ jokers }) => jokers.length > 0);
  const remarks = [...how, ...notes];
  if (hasJoker) remarks.push(t("J marks a joker, drawn as the tile that it stands for."));
  if (items.some(({ customary }) => customary)) {
    remarks.push(t("† Customary: not from this table's rulebook."));
  }
  if (items.length + remarks.length === 0) return null;
  return (
    <Card>
      {items.map(({ name, chinese, price, customary }, place) => (
        <p key={place} class="spread">
          <span>
            {name} <span lang="zh-Hant">{chinese}</span> {customary && "†"}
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
