// Every night on this phone, and the backup of them all.
import { useState } from "preact/hooks";
import { call } from "../../api";
import { NightList } from "../../features/nights/night-list";
import { t } from "../../lib/i18n";
import { recall, remember } from "../../lib/local-storage";
import { ask, Button, pickFile, Screen, saveFile } from "../../ui";

/** What the page itself remembers that a new phone should have too. */
const CHOICES = ["rules", "tile-set", "language", "table"];

export async function backUp(): Promise<void> {
  const choices = Object.fromEntries(CHOICES.map((key) => [key, recall(key)]));
  await saveFile(await call("backup.make", { choices }));
}

/** Gives true if a backup was read. A choice that this phone has made already stands. */
async function restore(): Promise<boolean> {
  const file = await pickFile();
  if (!file) return false;
  const { says, choices } = await call("backup.restore", {}, file);
  for (const key of CHOICES) {
    if (recall(key) === null) remember(key, choices[key] ?? null);
  }
  await ask({
    title: t("The backup is in"),
    text: says.map((line) => <p key={line}>{line}</p>),
    choices: [{ value: true, label: t("Done"), main: true }],
  });
  return true;
}

export function Nights() {
  const [restores, setRestores] = useState(0);
  async function restoreAndShow(): Promise<void> {
    if (await restore()) setRestores(restores + 1);
  }
  const footer = (
    <>
      <Button onClick={restoreAndShow}>{t("Open a backup")}</Button>
      <Button kind="main" icon="share" onClick={backUp}>
        {t("Back up everything")}
      </Button>
    </>
  );
  return (
    <Screen title={t("Your nights")} footer={footer}>
      <NightList key={restores} />
    </Screen>
  );
}
