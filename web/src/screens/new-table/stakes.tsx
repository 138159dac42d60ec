// The last step: the currency, the stake and when money is paid, with a line that sums it all up.
import { useState } from "preact/hooks";
import { type AnswerOf, asApiError, call, useAnswer } from "../../api";
import { t } from "../../lib/i18n";
import { adoptRules, rules } from "../../state/rules";
import { Button, Choice, Field, Sheet, Waiting } from "../../ui";
import { changePlan, changeRules, type Plan, plan } from "./plan";

type Group = AnswerOf<"house.stakes">["groups"][number];

function TypedStake({ example, onClose }: { example: string; onClose(): void }) {
  const [text, setText] = useState("");
  const [error, setError] = useState("");
  async function use(): Promise<void> {
    try {
      const settings = { "money.stake": text };
      adoptRules(await call("house.change", { rules: rules.value.rules, settings }));
      onClose();
    } catch (failure) {
      setError(asApiError(failure).message);
    }
  }
  const footer = (
    <Button kind="main" disabled={!text.trim()} onClick={use}>
      {t("Done")}
    </Button>
  );
  return (
    <Sheet title={t("Another stake")} onClose={onClose} footer={footer}>
      <Field
        label={t("Such as {example}", { example })}
        value={text}
        error={error}
        onInput={setText}
        onEnter={use}
      />
    </Sheet>
  );
}

function StakeGroup({ group, onOther }: { group: Group; onOther?(): void }) {
  const { title, choices } = group;
  const count = choices.length + (onOther ? 1 : 0);
  function choose(place: number): Promise<void> {
    return changeRules(async (current) => {
      // Asked again, since the choices on the screen may hold the rules from before the last tap.
      const { groups } = await call("house.stakes", { rules: current.rules });
      const choice = groups.find(({ id }) => id === group.id)?.choices[place];
      return choice ? call("house.describe", { rules: choice.rules }) : current;
    });
  }
  return (
    <Choice
      label={title}
      columns={count > 5 ? Math.ceil(count / 2) : count}
      options={choices.map(({ label }, place) => ({ value: place, label }))}
      value={choices.findIndex(({ chosen }) => chosen)}
      onChange={choose}
    >
      {onOther && <Button onClick={onOther}>{t("Other…")}</Button>}
    </Choice>
  );
}

export function Stakes() {
  const [typing, setTyping] = useState(false);
  const asked = useAnswer("house.stakes", { rules: rules.value.rules });
  if (!asked.last) return <Waiting {...asked} />;
  // The bonuses are chosen by the switches of the step before.
  const { groups, typed_example, summary } = asked.last;
  const stake = groups.find(({ id }) => id === "stake")?.choices.find(({ chosen }) => chosen);
  return (
    <>
      {groups
        .filter(({ id }) => id !== "bonuses")
        .map((group) => (
          <StakeGroup
            key={group.id}
            group={group}
            onOther={group.id === "stake" ? () => setTyping(true) : undefined}
          />
        ))}
      {rules.value.for_money && (
        <Choice<Plan["settle"]>
          label={t("When is money paid?")}
          options={[
            { value: "tab", label: t("At the end") },
            { value: "cash", label: t("At once, in cash") },
          ]}
          value={plan.value.settle}
          onChange={(settle) => changePlan({ settle })}
        />
      )}
      <div role="status">
        <p>
          <strong>{summary}</strong>
        </p>
        <p class="muted">
          {rules.value.for_money ? stake?.means : t("The table only counts wins.")}
        </p>
      </div>
      {typing && <TypedStake example={typed_example} onClose={() => setTyping(false)} />}
    </>
  );
}
