// Opens whatever somebody picks, pastes or shares: a night, its link, a backup or house rules.
import { call } from "../../api";
import type { Opened } from "../../api/types.gen";
import { t } from "../../lib/i18n";
import { go, goHome, openTable } from "../../lib/router";
import { adoptRules, rulesIfKnown } from "../../state/rules";
import { visitedTables } from "../../state/visited-tables";
import { ask, hideToast } from "../../ui";
import { finishRestoring } from "./backup";
import { finishTakingIn } from "./two-copies";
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

function send(file: Blob, answers: string[] = []): Promise<Opened | undefined> {
  const request = { holds: visitedTables.value, answers };
  return withProgress(t("Opening…"), () => call("nights.open", request, file));
}

async function nightIn(file: Blob, opened: Opened | undefined): Promise<string | undefined> {
  if (!opened?.night) return undefined;
  return finishTakingIn(opened.night, async (answers) => (await send(file, answers))?.night);
}

/** Takes in a night's file, and returns the token of the copy that counts. It opens no screen. */
export async function takeInNight(file: Blob): Promise<string | undefined> {
  return nightIn(file, await send(file));
}

async function offerRules(rules: NonNullable<Opened["rules"]>): Promise<void> {
  const own = rulesIfKnown.value?.name ?? "";
  const use = await ask({
    title: t("These are house rules: {name}", { name: rules.name }),
    text: t("New tables on this phone will start from them, in place of {name}.", { name: own }),
    choices: [{ value: true, label: t("Use these rules"), main: true }],
  });
  if (!use) return;
  adoptRules(rules);
  goHome("house");
}

/** Takes in a file of any kind, and goes to what it held. */
export async function openFile(file: Blob): Promise<void> {
  hideToast(); // it may be about the last file
  if (await openedLink(file)) return;
  const opened = await send(file);
  if (opened?.rules) await offerRules(opened.rules);
  if (opened?.backup && (await finishRestoring(opened.backup))) goHome();
  const token = await nightIn(file, opened);
  if (token) openTable(token);
}
