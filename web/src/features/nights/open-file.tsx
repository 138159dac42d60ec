// The one way in for whatever somebody picks, pastes or shares to the companion.
import { call } from "../../api";
import { t } from "../../lib/i18n";
import { go, goHome, openTable } from "../../lib/router";
import { pickFile } from "../../ui";
import { withProgress } from "./with-progress";

const LONGEST_CHAT_MESSAGE = 100_000;

/** Opens the night's link in a chat message, and returns false if the file is anything else. */
async function openedLink(file: Blob): Promise<boolean> {
  if (file.size > LONGEST_CHAT_MESSAGE) return false;
  const text = (await file.text()).trim();
  const query = /#\/night\?(\S+)/.exec(text)?.[1];
  if (query === undefined || text.startsWith("{")) return false; // a night's note may hold a link
  goHome();
  go("night", Object.fromEntries(new URLSearchParams(query)));
  return true;
}

/** Takes in a night's file, and returns the token of the copy that counts. It opens no screen. */
export async function takeInNight(file: Blob): Promise<string | undefined> {
  const opened = await withProgress(t("Opening…"), () => call("tables.import_night", {}, file));
  return opened?.token;
}

/** Takes in a night or a message with a night's link, and shows it. */
export async function openFile(file: Blob): Promise<void> {
  if (await openedLink(file)) return;
  const token = await takeInNight(file);
  if (token) openTable(token);
}

/** Call it straight from a tap: browsers open a file picker for nothing else. */
export async function pickAndOpenFile(): Promise<void> {
  const file = await pickFile();
  if (file) await openFile(file);
}
