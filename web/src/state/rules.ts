// The house rules in force: the table's, or this phone's own when it is away from a table.
import { computed, effect, type ReadonlySignal, signal } from "@preact/signals";
import { type ApiError, asApiError, call, type RequestOf } from "../api/call";
import type { Description } from "../api/types.gen";
import { language } from "../lib/i18n";
import { saved } from "../lib/local-storage";
import { isAtLink } from "../lib/router";
import { DEFAULT_RULES, firstRules } from "./first-rules";
import { joinedHere, token } from "./table";

export type RulesSource = RequestOf<"house.describe">["rules"];

/** The rules that this phone uses away from a table. */
export const ownRules = saved<RulesSource>(
  "rules",
  firstRules(navigator.language, Intl.DateTimeFormat().resolvedOptions().timeZone),
);
const ownDescription = signal<Description | null>(null);
export const ownRulesError = signal<ApiError | null>(null);

export const rulesIfKnown = computed(() => joinedHere.value?.rules ?? ownDescription.value);
/** Every screen but Home is drawn only once they are known. */
export const rules = rulesIfKnown as ReadonlySignal<Description>;
export const currency = computed(() => rulesIfKnown.value?.currency ?? "");

export function adoptRules(description: Description): void {
  ownDescription.value = description;
  ownRules.value = description.rules;
}

export async function describeOwnRules(): Promise<void> {
  const asked = ownRules.value;
  ownRulesError.value = null;
  try {
    const description = await call("house.describe", { rules: asked }).catch((error) => {
      if (asApiError(error).passing) throw error;
      return call("house.describe", { rules: DEFAULT_RULES }); // what was kept cannot be read
    });
    if (asked === ownRules.value) ownDescription.value = description;
  } catch (error) {
    ownRulesError.value = asApiError(error);
  }
}

/** Keeps this phone's own rules described, in its language. */
export function keepOwnRulesDescribed(): void {
  effect(() => {
    if (token.value === null && !isAtLink.value && language.value) describeOwnRules();
  });
}
