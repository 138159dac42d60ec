// Makes a backup of everything, and restores one in steps with a progress bar.
import { asApiError, call } from "../../api";
import type { Progress, Restored } from "../../api/types.gen";
import { t } from "../../lib/i18n";
import { recall, remember, rewriteAll } from "../../lib/local-storage";
import { describeOwnRules, type RulesSource } from "../../state/rules";
import { ask, saveFile, toast } from "../../ui";
import { resolveCopy } from "./two-copies";
import { type Work, withProgress } from "./with-progress";

/** The local storage keys that a new phone should have too. */
const CHOICES = ["rules", "tile-set", "language", "table"];
const STEP_SECONDS = 120;

export async function backUp(): Promise<void> {
  const choices = Object.fromEntries(CHOICES.map((key) => [key, recall(key)]));
  await saveFile(await call("backup.make", { choices }));
}

/** Returns some rules' settings as text, without their name, so that two can be compared. */
async function settingsOf(source: RulesSource): Promise<string> {
  const { rules } = await call("house.describe", { rules: source });
  return JSON.stringify({ ...rules, name: "" });
}

/** Saves the rules that a backup was using, unless they are here already. Returns their name. */
async function saveUnlessKnown(rules: RulesSource, own: RulesSource): Promise<string | null> {
  const { saved } = await call("house.listed", {});
  const known = await Promise.all([own, ...saved.map((each) => each.rules)].map(settingsOf));
  if (known.includes(await settingsOf(rules))) return null;
  for (let number = 1; ; number += 1) {
    const name = number === 1 ? t("From a backup") : t("From a backup {number}", { number });
    if ((await call("house.save", { rules, name, replace: false })).saved) return name;
  }
}

/** Takes a backup's choices where this phone has made none. Returns what to tell the player. */
async function takeChoices(choices: Restored["choices"]): Promise<string[]> {
  rewriteAll(); // the site's data may have been cleared under this tab
  const own = recall<RulesSource>("rules");
  for (const key of CHOICES) {
    if (recall(key) === null) remember(key, choices[key] ?? null);
  }
  await describeOwnRules();
  // A preset is named by text, and is always here.
  if (own === null || !choices.rules || typeof choices.rules === "string") return [];
  try {
    const name = await saveUnlessKnown(choices.rules as RulesSource, own);
    if (name === null) return [];
    return [t("This phone keeps its house rules. The backup's are saved as “{name}”.", { name })];
  } catch (error) {
    const cause = asApiError(error).message;
    return [t("The backup's house rules were left out. {cause}", { cause })];
  }
}

async function runSteps(first: Progress, work: Work): Promise<Restored | null> {
  let progress = first;
  while (!progress.restored && !work.cancelled) {
    const { job, done, total } = progress;
    work.report(t("Nights: {done} of {total}", { done, total }), done / Math.max(total, 1));
    progress = await call("backup.step", { job }, undefined, STEP_SECONDS);
  }
  return progress.restored;
}

/** Restores a backup that the service has begun on. Returns true if it was restored to its end. */
export async function finishRestoring(first: Progress): Promise<boolean> {
  const restored = await withProgress(t("Opening the backup"), (work) => runSteps(first, work));
  if (!restored) {
    toast(t("Stopped part of the way. Open the backup again to finish."));
    return false;
  }
  const says = [...restored.says, ...(await takeChoices(restored.choices))];
  const label = restored.forks.length > 0 ? t("Compare the copies") : t("Done");
  const goesOn = await ask({
    title: t("The backup is in"),
    text: says.map((line) => <p key={line}>{line}</p>),
    choices: [{ value: true, label, main: true }],
  });
  // A copy that is left undecided stays in the list of nights, and asks again when it is opened.
  for (const token of goesOn ? restored.forks : []) await resolveCopy(token);
  return true;
}
