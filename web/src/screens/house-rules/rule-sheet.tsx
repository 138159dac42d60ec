// The rules in force, to read or to print.
import "./house.css";
import { type AnswerOf, useAnswer } from "../../api";
import { ChineseName } from "../../features/rules/chinese-name";
import { t } from "../../lib/i18n";
import { go, type Params } from "../../lib/router";
import { rules } from "../../state/rules";
import { table } from "../../state/table";
import { asGroups, HandView } from "../../tiles";
import { BarButton, Button, Notice, Screen, Waiting } from "../../ui";
import { pendingRules } from "./pending";

type Line = AnswerOf<"house.sheet">["sections"][number]["rows"][number];

function Rule({ label, chinese, value, means, customary, differs, example }: Line) {
  return (
    <div class="rule">
      <p class="spread">
        <span class={means ? "term" : ""}>
          {label} <ChineseName name={chinese} /> {customary && "†"}
        </span>
        {value && <span class={`value ${differs ? "ours" : ""}`}>{value}</span>}
      </p>
      {means && <p class="muted">{means}</p>}
      {example.length > 0 && <HandView groups={asGroups(example)} size="row" />}
    </div>
  );
}

/** Opened from the editor, with `pending`, it shows the changes that are not yet confirmed. */
export function RuleSheet({ params }: { params: Params }) {
  const pending = params.pending ? pendingRules() : null;
  const { answer, error, retry } = useAnswer("house.sheet", {
    rules: pending?.rules ?? rules.value.rules,
  });
  const action = <BarButton icon="print" label={t("Print")} showLabel onClick={() => print()} />;
  const footer = !table.value?.ended && !params.pending && (
    <Button onClick={() => go("house")}>{t("Change the rules")}</Button>
  );
  return (
    <Screen title={t("Rule sheet")} action={answer && action} footer={footer}>
      {pending && <Notice tone="ask">{t("Not in use yet.")}</Notice>}
      {answer ? (
        <article class="rule-sheet">
          <header>
            <h2 class="headline red">{answer.name}</h2>
            <p>{answer.about}</p>
          </header>
          {answer.sections.map(({ title, rows }) => (
            <section key={title}>
              <h2>{title}</h2>
              {rows.map((row) => (
                <Rule key={row.label} {...row} />
              ))}
            </section>
          ))}
          <p class="muted small">{answer.footnote}</p>
        </article>
      ) : (
        <Waiting error={error} retry={retry} />
      )}
    </Screen>
  );
}
