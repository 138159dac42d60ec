// The tables whose links this phone holds. On a laptop, a link is the only key to a table.
import { saved } from "../lib/local-storage";

const MOST_KEPT = 100;

/** Their tokens, in the order of first visit, the latest first. */
export const visitedTables = saved<string[]>("visited-tables", []);

export function addVisitedTable(token: string): void {
  if (visitedTables.value.includes(token)) return;
  visitedTables.value = [token, ...visitedTables.value].slice(0, MOST_KEPT);
}
