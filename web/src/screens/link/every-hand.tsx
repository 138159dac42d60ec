// All of a link's lines, hand by hand, with everyone's amounts.
import type { Report, ShownLine } from "../../api/types.gen";
import { HandTiles } from "../../features/sharing/report-parts";
import { nameIn } from "../../features/sharing/report-words";
import { Corrected, lineTitle } from "../../features/sharing/statement";
import { isolated, t } from "../../lib/i18n";
import { gainOrLoss, signedMoney } from "../../state/money";
import { Card, Label } from "../../ui";

function Line({ report, line }: { report: Report; line: ShownLine }) {
  const moved = (amounts: number[]) =>
    amounts.flatMap((cents, player) =>
      cents
        ? { cents, name: nameIn(report, player), words: signedMoney(cents, report.currency) }
        : [],
    );
  const earlier = moved(line.was?.amounts ?? []).map((one) => `${isolated(one.name)} ${one.words}`);
  return (
    <Card class="hand-line">
      <strong>{lineTitle(line)}</strong>
      <HandTiles hands={line.tiles} />
      {(line.why || line.was) && (
        <span class="muted small">
          {line.why?.join(" · ")}
          <Corrected line={line} amount={earlier.join(", ")} />
        </span>
      )}
      <span class="moved">
        {moved(line.amounts).map(({ cents, name, words }, place) => (
          <span key={place}>
            <bdi>{name}</bdi> <span class={`amount ${gainOrLoss(cents)}`}>{words}</span>
          </span>
        ))}
      </span>
    </Card>
  );
}

export function EveryHand({ report }: { report: Report }) {
  const lines = report.lines ?? [];
  return (
    <>
      {lines.map((line, place) => (
        <div key={place} class="stack">
          {line.hand && line.hand !== lines[place - 1]?.hand ? (
            <Label>{t("Hand {number}", { number: line.hand })}</Label>
          ) : null}
          <Line report={report} line={line} />
        </div>
      ))}
    </>
  );
}
