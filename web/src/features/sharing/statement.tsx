// One player's lines, with a running total. The service works out every figure.
import type { Report, ShownLine, ShownPlayer } from "../../api/types.gen";
import { t } from "../../lib/i18n";
import { shortDayOf } from "../../lib/time";
import { gainOrLoss, money, signedMoney } from "../../state/money";
import { Fit, Icon, Row } from "../../ui";
import { hasMoney, wasCarried, winsOf } from "./report-words";
import "./report.css";

function endingInWords(report: Report, player: number, { name, due }: ShownPlayer): string {
  if (due === 0 && wasCarried(report, player)) return t("Carried over");
  const isOwed = report.scope !== "season" && report.money !== "cash";
  if (due === 0) return isOwed ? t("{name} is square", { name }) : t("{name} is even", { name });
  if (isOwed) return due < 0 ? t("{name} pays", { name }) : t("{name} collects", { name });
  return due < 0 ? t("{name} is down", { name }) : t("{name} is up", { name });
}

/** The large line that says what it all comes to. */
export function Headline({ words, amount }: { words: string; amount?: string }) {
  return (
    <h2 class="headline red ending">
      <Fit wraps>{words}</Fit> {amount && <span class="amount">{amount}</span>}
    </h2>
  );
}

export function lineTitle({ kind, at, words }: ShownLine): string {
  const day = shortDayOf(at ?? "");
  if (!day) return words;
  return kind === "before" ? t("From {day}, unpaid", { day }) : `${day} · ${words}`;
}

/** Says what a corrected line used to be, with `amount` struck out if it has changed. */
export function Corrected({ line, amount }: { line: ShownLine; amount?: string }) {
  if (!line.was) return null;
  const { words, by } = line.was;
  const earlier = [words, amount].filter(Boolean).join(" · ");
  return (
    <span class="corrected">
      {earlier && (
        <>
          {t("Was")} <del>{earlier}</del>
          {" · "}
        </>
      )}
      {by ? t("corrected by {name}", { name: by }) : t("corrected")}
    </span>
  );
}

interface LineProps {
  line: ShownLine;
  player: number;
  currency: string;
  onClick?(): void;
}

function Line({ line, player, currency, onClick }: LineProps) {
  const cents = line.amounts[player] ?? 0;
  const earlier = line.was?.amounts[player] ?? cents;
  const why = line.why?.join(" · ");
  return (
    <Row
      title={line.hand ? `${line.hand} · ${lineTitle(line)}` : lineTitle(line)}
      detail={
        (why || line.was) && (
          <>
            {why}
            <Corrected
              line={line}
              amount={earlier === cents ? "" : signedMoney(earlier, currency)}
            />
          </>
        )
      }
      end={
        <>
          <span class="sums">
            <span class={`amount ${gainOrLoss(cents)}`}>{signedMoney(cents, currency)}</span>
            <span class="muted small total">
              <span class="unseen">{t("Running total")} </span>
              {signedMoney(line.totals?.[player] ?? 0, currency)}
            </span>
          </span>
          {onClick && <Icon name="next" class="small" />}
        </>
      }
      onClick={onClick}
    />
  );
}

interface Props {
  report: Report;
  player: number;
  /** Gives what a tap on the line at this place in `report.lines` does, if anything. */
  actionOf?(place: number): (() => void) | undefined;
}

export function Statement({ report, player, actionOf }: Props) {
  const person = report.players[player];
  if (!person) return null;
  if (!hasMoney(report)) return <Headline words={person.name} amount={winsOf(person)} />;
  const { currency, lines = [] } = report;
  const concerns = (line: ShownLine) => line.amounts[player] || line.was?.amounts[player];
  return (
    <>
      <Headline
        words={endingInWords(report, player, person)}
        amount={person.due === 0 ? "" : money(Math.abs(person.due), currency)}
      />
      {report.money === "cash" && <p class="muted">{t("It was all paid as the night went.")}</p>}
      <div class="statement">
        {lines.map((line, place) =>
          concerns(line) ? (
            <Line
              key={place}
              line={line}
              player={player}
              currency={currency}
              onClick={actionOf?.(place)}
            />
          ) : null,
        )}
      </div>
      {!lines.some(concerns) && <p class="muted">{t("No money has moved yet.")}</p>}
    </>
  );
}
