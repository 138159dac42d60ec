// One short section of settings, each with its meaning.
import { useState } from "preact/hooks";
import { ChineseName } from "../../features/rules/chinese-name";
import { t } from "../../lib/i18n";
import { asGroups, HandView } from "../../tiles";
import { Button, Choice, Field, prompt, Row, Sheet, Switch } from "../../ui";
import type { Editing, Section, Setting } from "./editing";
import { FormSheet } from "./form-sheet";

type SetTo = (value: string | boolean | null) => Promise<void>;

interface TypedProps {
  setting: Setting;
  presetName: string;
  set: SetTo;
  close(): void;
}

function fieldLabel({ kind }: Setting): string {
  if (kind === "price") return t("Amount (0 switches it off)");
  if (kind === "text") return t("Your word for it");
  return kind === "numbers" ? t("Numbers") : t("Number");
}

function TypedSetting({ setting, presetName, set, close }: TypedProps) {
  const [text, setText] = useState(String(setting.value));
  // A stake can be "20-40", and some number pads have no dash.
  const isNumber = ["price", "number"].includes(setting.kind) && setting.key !== "money.stake";

  async function reset(): Promise<void> {
    await set(null);
    close();
  }

  return (
    <FormSheet
      title={setting.label}
      verb={t("Set")}
      submit={() => set(text.trim() || null)}
      close={close}
    >
      {(submit) => (
        <>
          {setting.means && <p>{setting.means}</p>}
          {setting.example.length > 0 && <HandView groups={asGroups(setting.example)} size="row" />}
          <Field
            label={fieldLabel(setting)}
            value={text}
            inputMode={isNumber ? "decimal" : "text"}
            onInput={setText}
            onEnter={submit}
          />
          {setting.customary && (
            <p class="muted small">{t("† Customary: not from this table's rulebook.")}</p>
          )}
          {setting.differs && (
            <Button detail={setting.preset_words} onClick={reset}>
              {t("As in {preset}", { preset: presetName })}
            </Button>
          )}
        </>
      )}
    </FormSheet>
  );
}

function SettingRow({ setting, editing }: { setting: Setting; editing: Editing }) {
  const { key, kind, label, chinese, means, words, differs, options } = setting;
  const presetName = editing.editor.preset_name;
  const set: SetTo = (value) => editing.change({ settings: { [key]: value } });
  const title = (
    <>
      {label} <ChineseName name={chinese} />
    </>
  );
  const detail = (means || differs) && (
    <>
      {means}
      {differs && (
        <span class="differs">
          {t("In {preset}: {value}", { preset: presetName, value: setting.preset_words })}
        </span>
      )}
    </>
  );
  if (kind === "switch") {
    return <Switch label={title} hint={detail} checked={setting.value === true} onChange={set} />;
  }

  async function edit(): Promise<void> {
    if (kind !== "choice") {
      await prompt((done) => (
        <TypedSetting setting={setting} presetName={presetName} set={set} close={() => done()} />
      ));
      return;
    }
    const chosen = await prompt<string>((done) => (
      <Sheet title={label} onClose={() => done()}>
        {means && <p>{means}</p>}
        <Choice
          label={label}
          hideLabel
          columns={1}
          options={options.map((option) => ({ value: option.id, label: option.label }))}
          value={String(setting.value)}
          onChange={done}
        />
      </Sheet>
    ));
    if (chosen !== undefined) await set(chosen);
  }

  const isFixed = key === "money.currency" && editing.atTable; // a night has one
  const end = <span class="value">{words}</span>;
  return <Row title={title} detail={detail} end={end} onClick={isFixed ? undefined : edit} />;
}

export function SectionSheet({ section, editing }: { section: Section; editing: Editing }) {
  return (
    <Sheet title={section.title} class="house" onClose={editing.close}>
      <div>
        {section.settings.map((setting) => (
          <SettingRow key={setting.key} setting={setting} editing={editing} />
        ))}
      </div>
    </Sheet>
  );
}
