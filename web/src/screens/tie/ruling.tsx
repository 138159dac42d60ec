// Who wins a tie and why, and the footer that asks what is missing or enters it.
import { Headline } from "../../features/hand-editor/verdict";
import { isValued } from "../../features/hand-model/claim";
import { nameAt } from "../../features/hand-model/table-context";
import { claimOf, missingFromTie, tieEvents } from "../../features/hand-model/tie-draft";
import { QuestionCard } from "../../features/hand-questions/question";
import { Collect, SharesBySeat } from "../../features/win-form/collect";
import { t } from "../../lib/i18n";
import { Button, Progress } from "../../ui";
import { useSlow } from "../../ui/use-slow";
import type { Ruling } from "./use-ruling";
import type { TieState } from "./use-tie";

/** The callers whose faan the ruling or the money still needs. */
function unvalued({ draft, context, result }: TieState): number[] {
  return result.toValue.filter(
    (person) => !isValued(claimOf(draft, person, context), context.rules),
  );
}

function whyOf({ why, winners, by_turn_order, claims }: Ruling, names: string[]): string {
  const name = names[by_turn_order ?? -1];
  const differs = name && !winners.includes(by_turn_order ?? -1);
  if (differs) return `${why} ${t("By turn order it would be {name}.", { name })}`;
  const [refused, another] = claims.filter(({ answer }) => !answer.mahjong);
  if (!refused || another) return why;
  return `${why} ${names[refused.seat]}: ${refused.answer.reasons.join(" ")}`;
}

export function RulingHeadline({ tie }: { tie: TieState }) {
  const { draft, context, result } = tie;
  const { last: ruling, error, open } = result;
  const isSlow = useSlow(result.busy);
  if (missingFromTie(draft, context)) return null;
  if (isSlow) return <Progress label={t("Checking the hands…")} />;
  if (open[0]?.decides) return <Headline words={t("One question first")} />;
  if (error) {
    const words = error.passing ? t("Not checked yet") : t("Check the hands");
    return <Headline words={words} lines={[error.message]} />;
  }
  if (!ruling) return null;
  // Where hands are compared, there is no winner until each has a value.
  const isComparing = result.toValue.length > ruling.winners.length;
  if (isComparing && unvalued(tie).length > 0)
    return <p class="muted">{t("The higher faan wins.")}</p>;
  const won = ruling.winners.length > 0;
  return <Headline words={ruling.headline} won={won} lines={[whyOf(ruling, context.names)]} />;
}

function Money({ tie, ruling }: { tie: TieState; ruling: Ruling }) {
  const { draft, context, result, entered } = tie;
  if (!context.atTable || !draft.moment) {
    const payments = ruling.payments.map((cents, seat) => cents + (ruling.penalties[seat] ?? 0));
    return (
      <>
        <SharesBySeat payments={payments} context={context} />
        <Button kind="main" onClick={entered}>
          {t("Done")}
        </Button>
      </>
    );
  }
  // With no true claim the hand goes on, and the calls are entered as false ones.
  const [player, ...others] = tie.callers;
  const falseCalls = player === undefined ? null : [{ kind: "false_win" as const, player, others }];
  const endsTheHand = ruling.winners.length > 0 || context.corrects;
  return (
    <Collect
      events={endsTheHand ? tieEvents(draft, context) : falseCalls}
      moment={draft.moment}
      waits={result.busy}
      note={context.corrects?.note}
      onDone={entered}
    />
  );
}

export function TieFooter({ tie }: { tie: TieState }) {
  const { draft, context, result, show } = tie;
  const main = (words: string, onClick?: () => unknown) => (
    <Button kind="main" disabled={!onClick} onClick={onClick}>
      {words}
    </Button>
  );
  const missing = missingFromTie(draft, context);
  if (missing === "discarder") return main(t("Who threw it?"));
  if (missing === "callers") return main(t("Who called?"));
  if (missing === "tile") return main(t("Which tile was thrown?"), () => show("tile"));
  if (result.error?.passing) return main(t("Try again"), result.retry);
  const [open] = result.open;
  if (open) {
    const question = tie.questionFor(open);
    const whose = open.person === undefined ? "" : `${nameAt(context, open.person)}: `;
    return <QuestionCard question={{ ...question, says: whose + question.says }} />;
  }
  if (result.error) return main(t("Check the hands"));
  if (!result.last) return main(t("One moment…"));
  const [person] = unvalued(tie);
  if (person !== undefined) {
    const words = t("{name}'s faan?", { name: nameAt(context, person) });
    return main(words, () => show({ person, tool: "ticks" }));
  }
  return <Money tie={tie} ruling={result.last} />;
}
