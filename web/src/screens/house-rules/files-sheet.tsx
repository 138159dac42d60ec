// Keeping rules for another night, and moving them about as files.
import { useState } from "preact/hooks";
import { call, useAnswer } from "../../api";
import { putAside } from "../../features/rules/set-aside";
import { t } from "../../lib/i18n";
import { go } from "../../lib/router";
import { ask, Field, pickFile, prompt, Row, Sheet, saveFile, toast } from "../../ui";
import { type Editing, offerUndo } from "./editing";
import { FormSheet } from "./form-sheet";

const LONGEST_NAME = 60;

function SaveForm({ editing: { editor, use }, close }: { editing: Editing; close(): void }) {
  const [name, setName] = useState(editor.own_name || t("Our rules"));

  async function save(replace: boolean): Promise<boolean> {
    const { saved, question, rules } = await call("house.save", {
      rules: editor.rules,
      name,
      replace,
    });
    if (saved) {
      use(await call("house.describe", { rules }));
      toast(t("Saved as {name}.", { name: name.trim() }));
      return true;
    }
    const choices = [
      { value: false, label: t("Pick another name"), main: true },
      { value: true, label: t("Replace them") },
    ];
    return (await ask({ title: t("That name is in use"), text: question, choices }))
      ? save(true)
      : false;
  }

  return (
    <FormSheet
      title={t("Save these rules")}
      verb={t("Save")}
      submit={() => save(false)}
      close={close}
    >
      {(submit) => (
        <Field
          label={t("Name")}
          value={name}
          maxLength={LONGEST_NAME}
          onInput={setName}
          onEnter={submit}
        />
      )}
    </FormSheet>
  );
}

export function FilesSheet({ editing }: { editing: Editing }) {
  const { editor, use, close } = editing;
  const listed = useAnswer("house.listed", {}).answer;
  const isSaved = listed?.saved.some(({ name }) => name === editor.own_name);

  function save(): void {
    close();
    prompt((done) => <SaveForm editing={editing} close={() => done()} />);
  }

  async function importFile(): Promise<void> {
    const file = await pickFile();
    if (!file) return;
    const atTable = editing.atTable ? { table_rules: editor.rules } : {};
    const imported = await call("house.import_file", atTable, file);
    putAside(editor);
    use(imported);
    close();
    offerUndo(editing, t("Now starting from {name}.", { name: imported.name }));
  }

  async function exportFile(): Promise<void> {
    await saveFile(await call("house.export", { rules: editor.rules }));
    close();
  }

  async function forget(): Promise<void> {
    const sure = await ask({
      title: t("Forget {name}?", { name: editor.own_name }),
      text: t("Tables that use these rules keep them."),
      choices: [{ value: true, label: t("Forget"), main: true }],
    });
    if (!sure) return;
    await call("house.forget", { name: editor.own_name });
    close();
  }

  return (
    <Sheet title={t("More")} onClose={close}>
      {isSaved && <Row icon="erase" title={t("Forget these rules")} onClick={forget} />}
      <Row
        icon="tick"
        title={t("Save these rules")}
        detail={t("To pick by name next time")}
        onClick={save}
      />
      <Row icon="print" title={t("Rule sheet")} onClick={() => go("sheet", { pending: "1" })} />
      <Row icon="share" title={t("Export a file")} onClick={exportFile} />
      <Row icon="file" title={t("Open a file")} onClick={importFile} />
    </Sheet>
  );
}
