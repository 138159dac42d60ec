// Saves or shares the current night as a file.
import { call } from "../../api";
import { token } from "../../state/table";
import { saveFile } from "../../ui";

export { pickAndOpenFile as openNightFile } from "./open-file";

export async function saveNight(form: "night" | "csv"): Promise<void> {
  await saveFile(await call("tables.export", { token: token.value ?? "", form }));
}
