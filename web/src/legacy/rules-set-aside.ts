// Release 0.2 kept one set of rules aside. Today's page keeps a list, under another key.
import { setAside } from "../features/rules/set-aside";
import { recall, remember } from "../lib/local-storage";
import type { RulesSource } from "../state/rules";

export function convertRulesSetAside(): void {
  const old = recall<RulesSource>("rules-set-aside");
  if (!old) return;
  setAside.value = [...setAside.value, old];
  remember("rules-set-aside", null);
}
