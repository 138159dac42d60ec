// Remembers the house rules that this phone used before, so that switching loses no unsaved edits.
import type { Description } from "../../api/types.gen";
import { saved } from "../../lib/local-storage";
import type { RulesSource } from "../../state/rules";

const MOST_KEPT = 8;

/** The newest first. */
export const setAside = saved<RulesSource[]>("earlier-rules", []);

export function putAside({ rules }: Pick<Description, "rules">): void {
  const others = setAside.value.filter((other) => JSON.stringify(other) !== JSON.stringify(rules));
  setAside.value = [rules, ...others].slice(0, MOST_KEPT);
}
