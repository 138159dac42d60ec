import { type AnswerOf, call, useAnswer } from "../../api";
import { t } from "../../lib/i18n";
import { adoptRules, type RulesSource, rules } from "../../state/rules";
import { ask, Button, Choice, Notice, Waiting } from "../../ui";
import { rulesSetAside } from "./plan";

type Listed = AnswerOf<"house.listed">;

/** The currency stays, and the rules that were left can be chosen again. */
async function choosePreset(preset: string): Promise<void> {
  if (preset === rules.value.preset) return;
  adoptRules(await call("house.change", { rules: rules.value.rules, preset }));
}

async function chooseSaved(saved: Listed["saved"]): Promise<void> {
  const choices = saved.map(({ name, rules: value }) => ({
    value: value as RulesSource,
    label: name,
  }));
  if (rulesSetAside.value)
    choices.push({ value: rulesSetAside.value, label: t("This phone's last rules") });
  const chosen = await ask({ title: t("Saved rules"), choices });
  if (chosen) adoptRules(await call("house.describe", { rules: chosen }));
}

export function Game() {
  const listed = useAnswer("house.listed", {});
  if (!listed.last) return <Waiting {...listed} />;
  const { presets, saved } = listed.last;
  const { game, preset, warning, name } = rules.value;
  const chosen = presets.find(({ id }) => id === preset);
  return (
    <>
      <Choice
        label={t("Which game?")}
        hideLabel
        options={[
          { value: "filipino", label: t("Filipino"), detail: t("16 tiles") },
          { value: "hong-kong", label: t("Hong Kong"), detail: t("13 tiles") },
        ]}
        value={game}
        onChange={(other) =>
          other !== game && choosePreset(presets.find((each) => each.game === other)?.id ?? preset)
        }
      />
      <Choice
        label={t("Whose rules?")}
        columns={1}
        options={presets
          .filter((each) => each.game === game)
          .map(({ id, name: label }) => ({
            value: id,
            label,
            detail: id === preset && name !== label && name,
          }))}
        value={preset}
        onChange={choosePreset}
      />
      {warning ? <Notice tone="ask">{warning}</Notice> : <p class="muted">{chosen?.about}</p>}
      {(saved.length > 0 || rulesSetAside.value) && (
        <Button kind="link" onClick={() => chooseSaved(saved)}>
          {t("Saved rules…")}
        </Button>
      )}
    </>
  );
}
