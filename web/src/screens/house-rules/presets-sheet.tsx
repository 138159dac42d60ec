import { call, useAnswer } from "../../api";
import { t } from "../../lib/i18n";
import type { RulesSource } from "../../state/rules";
import { rules } from "../../state/rules";
import { Label, Notice, Row, Sheet, Waiting } from "../../ui";
import { type Editing, offerUndo } from "./editing";

export function PresetsSheet({ editing }: { editing: Editing }) {
  const { answer, error, retry } = useAnswer("house.listed", {});

  function picked(name: string): void {
    editing.close();
    offerUndo(editing, t("Now starting from {name}.", { name }));
  }

  async function pickPreset(preset: string, name: string): Promise<void> {
    await editing.change({ preset });
    picked(name);
  }

  async function pickSaved(source: RulesSource, name: string): Promise<void> {
    editing.use(await call("house.describe", { rules: source }));
    picked(name);
  }

  // A night is one game from start to end.
  const presets = answer?.presets.filter(
    ({ game }) => !editing.atTable || game === rules.value.game,
  );
  return (
    <Sheet title={t("Start from")} onClose={editing.close}>
      {!answer && <Waiting error={error} retry={retry} />}
      {answer && answer.saved.length > 0 && <Label>{t("Saved rules")}</Label>}
      {answer?.saved.map(({ name, about, rules: source }) => (
        <Row key={name} title={name} detail={about} onClick={() => pickSaved(source, name)} />
      ))}
      {answer?.unreadable.map((trouble) => (
        <Notice key={trouble} tone="ask">
          {trouble}
        </Notice>
      ))}
      {presets && <Label>{t("Presets")}</Label>}
      {presets?.map(({ id, name, about, warning }) => (
        <Row
          key={id}
          title={name}
          detail={`${about} ${warning ?? ""}`}
          onClick={() => pickPreset(id, name)}
        />
      ))}
    </Sheet>
  );
}
