// Open: a file, or text that was copied where no file could be saved, such as in a chat app.
import { useState } from "preact/hooks";
import { openFile, pickAndOpenFile } from "../../features/nights/open-file";
import { t } from "../../lib/i18n";
import { Button, Field, Screen, Spacer } from "../../ui";

export function OpenScreen() {
  const [pasted, setPasted] = useState("");
  const footer = pasted.trim() ? (
    <Button kind="main" onClick={() => openFile(new Blob([pasted]))}>
      {t("Open what I pasted")}
    </Button>
  ) : (
    <Button kind="main" icon="file" onClick={pickAndOpenFile}>
      {t("Choose a file")}
    </Button>
  );
  return (
    <Screen title={t("Open")} footer={footer}>
      <h2 class="headline">{t("A night, a backup or house rules")}</h2>
      <p class="muted">{t("Nothing that is here already is lost or counted twice.")}</p>
      <Spacer />
      <Field
        label={t("Or paste a link, or a backup that you copied")}
        multiline
        capitalize="none"
        value={pasted}
        onInput={setPasted}
      />
    </Screen>
  );
}
