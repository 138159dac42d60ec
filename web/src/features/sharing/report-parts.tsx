// The parts of a report that Settle up, the season and a link all draw.
import type { ComponentChildren } from "preact";
import type { Handle, Highlight, Report, ShownHand } from "../../api/types.gen";
import { t } from "../../lib/i18n";
import { gainOrLoss } from "../../state/money";
import { HandView } from "../../tiles";
import { type Action, Card, copyText, Fit, Icon, Label, Row, useAction } from "../../ui";
import {
  featsOf,
  groupsOf,
  handleInWords,
  potInWords,
  ranked,
  scoreOf,
  standingsHeading,
} from "./report-words";
import "./report.css";

/** Everyone's result, the leader first. With `onPick`, each name leads to its statement. */
export function Results({ report, onPick }: { report: Report; onPick?(player: number): void }) {
  return (
    <section class="results">
      <Label>{standingsHeading(report)}</Label>
      {ranked(report).map((player) => (
        <Row
          key={player.number}
          title={
            <Fit wraps>
              <bdi>{player.name}</bdi>
            </Fit>
          }
          detail={featsOf(report, player)}
          end={
            <span class="score">
              <span class={`amount ${gainOrLoss(player.balance)}`}>{scoreOf(report, player)}</span>
              {onPick && <Icon name="next" class="small" />}
            </span>
          }
          onClick={onPick && (() => onPick(player.number))}
        />
      ))}
      {Boolean(report.pot) && <p class="muted pot-line">{potInWords(report)}</p>}
    </section>
  );
}

export function HandTiles({ hands = [] }: { hands?: ShownHand[] }) {
  return (
    <>
      {hands.map((hand, place) => (
        <HandView key={place} groups={groupsOf(hand)} size="row" />
      ))}
    </>
  );
}

export function HighlightCard({ label, hand }: { label: string; hand?: Highlight | null }) {
  if (!hand) return null;
  return (
    <Card class="highlight">
      <Label>{label}</Label>
      <strong>{hand.words}</strong>
      <HandTiles hands={hand.tiles} />
    </Card>
  );
}

export function HandleWords({ handle }: { handle: Handle }) {
  return (
    <span class="muted small handle">
      {handleInWords(handle)} · <span class="action">{t("Copy")}</span>
    </span>
  );
}

export const copyHandle = ({ handle }: Handle) => copyText(handle);

interface DebtProps {
  words: string;
  why?: string | null;
  settled: boolean;
  /** The receiver's. Tapping the words copies it. */
  handle?: Handle | null;
  /** Offered in place of a handle. */
  addHandle?: { label: string; run: Action };
  /** A button or a word, at the right. */
  children?: ComponentChildren;
}

/** One debt. It is the same size paid or unpaid, so that the rows below it never move. */
export function DebtCard({ words, why, settled, handle, addHandle, children }: DebtProps) {
  const action = handle ? () => copyHandle(handle) : addHandle?.run;
  const [run] = useAction(action);
  const content = (
    <>
      <strong>{words}</strong>
      {why && <span class="muted small">{why}</span>}
      {handle && <HandleWords handle={handle} />}
      {!handle && addHandle && <span class="small action">{addHandle.label}</span>}
    </>
  );
  return (
    <Card class={settled ? "debt settled" : "debt"}>
      {action ? (
        <button type="button" class="debt-words" onClick={run}>
          {content}
        </button>
      ) : (
        <span class="debt-words">{content}</span>
      )}
      {children}
    </Card>
  );
}
