// Takes a link's night into the app. The service checks it first, and refuses one that is wrong.
import { call } from "../../api";
import { t } from "../../lib/i18n";
import { addVisitedTable, visitedTables } from "../../state/visited-tables";
import { lastTable, lastTableIsLive } from "../../sync/receive-table";
import { finishTakingIn } from "../nights/two-copies";
import { readLink } from "./read-link";
import { rememberGroup } from "./this-phone";

/** Returns the token of the group's newest night here, or undefined if the player cancelled. */
export async function takeOverScore(code: string): Promise<string | undefined> {
  let newest: string | null | undefined;
  async function send(answers: string[]) {
    const taken = await call("sharing.take_link", {
      link: code,
      holds: visitedTables.value,
      answers,
    });
    newest = taken.current;
    return taken;
  }
  const token = await finishTakingIn(await send([]), send);
  const report = readLink(code);
  if (token && typeof report !== "string" && report.group) rememberGroup(report.group);
  return token && (newest ?? token);
}

/**
 * Takes in what a link adds, and returns what became of it, in words. It asks nothing: a night that
 * would need a question is left alone.
 */
export async function learnFromLink(code: string): Promise<string> {
  const request = { link: code, holds: visitedTables.value, keep_score: false };
  const { outcome, current, says } = await call("sharing.take_link", request);
  if (!current)
    return t("Your copy of this night went on differently. Keep score to compare them.");
  if (outcome === "known" || outcome === "copy") return says.join(" ");
  addVisitedTable(current);
  // Home then plays again from this night, unless another table is in play on this phone.
  if (!lastTableIsLive()) {
    const { players, ended } = await call("groups.offer", { token: current });
    lastTable.value = { token: current, names: players, ended };
  }
  const [, ...warnings] = says;
  return [t("This phone now has this night too."), ...warnings].join(" ");
}
