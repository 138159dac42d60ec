import { call } from "../../api";
import { t } from "../../lib/i18n";
import { openTable } from "../../lib/router";
import { token } from "../../state/table";
import { hideToast, pickFile, saveFile, toast } from "../../ui";

export async function openNightFile(): Promise<void> {
  const file = await pickFile();
  if (!file) return;
  toast(t("Opening the night…"));
  const started = await call("tables.import_night", {}, file);
  hideToast();
  openTable(started.token);
}

export async function saveNight(form: "night" | "csv"): Promise<void> {
  await saveFile(await call("tables.export", { token: token.value ?? "", form }));
}
