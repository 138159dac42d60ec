import { call } from "../../api";
import { t } from "../../lib/i18n";
import { token } from "../../state/table";
import { ask, saveFile } from "../../ui";

/** Offers the current night as a file. */
export async function chooseExport(): Promise<void> {
  const form = await ask<"night" | "csv">({
    title: t("Export"),
    choices: [
      { value: "night", label: t("The whole night"), detail: t("To open in any companion") },
      { value: "csv", label: t("A spreadsheet"), detail: t("Every entry and its amounts") },
    ],
  });
  if (!form) return;
  const at = token.value ?? "";
  await saveFile(await call("tables.export", { token: at, form }));
  if (form === "night") await call("groups.mark_sent", { token: at });
}
