// Open: a file, or text that was copied where no file could be saved, such as in a chat app.
import { useEffect, useState } from "preact/hooks";
import { asApiError } from "../../api";
import { openFile } from "../../features/nights/open-file";
import { t } from "../../lib/i18n";
import { platform } from "../../lib/platform";
import type { Params } from "../../lib/router";
import { Button, Field, Notice, pickFile, Screen, Spacer } from "../../ui";

/** With `shared` in its address, it opens what another app has shared to this one. */
export function OpenScreen({ params }: { params: Params }) {
  const [pasted, setPasted] = useState("");
  const [error, setError] = useState("");

  // The cause stays on the screen, since it says which file to pick instead.
  async function open(getting: Promise<Blob | null> | Blob | undefined): Promise<void> {
    setError("");
    try {
      const file = await getting;
      if (file) await openFile(file);
    } catch (thrown) {
      setError(asApiError(thrown).message);
    }
  }
  useEffect(() => {
    if (params.shared) open(platform.takeSharedFile?.());
  }, []);

  const footer = pasted.trim() ? (
    <Button kind="main" onClick={() => open(new Blob([pasted]))}>
      {t("Open what I pasted")}
    </Button>
  ) : (
    <Button kind="main" icon="file" onClick={() => open(pickFile())}>
      {t("Choose a file")}
    </Button>
  );
  return (
    <Screen title={t("Open")} footer={footer}>
      <h2 class="headline">{t("A night, a backup or house rules")}</h2>
      <p class="muted">{t("Nothing that is here already is lost or counted twice.")}</p>
      {error && <Notice tone="error">{error}</Notice>}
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
