// The rules that a phone starts with before anybody has chosen any, guessed from where it is.
import type { RequestOf } from "../api/call";

type RulesSource = RequestOf<"house.describe">["rules"];

export const DEFAULT_RULES = "handbook";

const HONG_KONG = { preset: "hong-kong-common", money: { currency: "HK$", stake: "1" } };
const RULES_BY_REGION: Record<string, RulesSource> = {
  PH: { preset: DEFAULT_RULES, money: { currency: "₱", stake: "20" } },
  HK: HONG_KONG,
  MO: HONG_KONG,
};
// Many phones in these places are set to American English, so the time zone counts too.
const REGION_BY_TIME_ZONE: Record<string, string> = {
  "Asia/Manila": "PH",
  "Asia/Hong_Kong": "HK",
  "Asia/Macau": "MO",
};

function regionOf(locale: string): string {
  try {
    return new Intl.Locale(locale).maximize().region ?? "";
  } catch {
    return ""; // some browsers report a system's own name for it, such as "en-US@posix"
  }
}

export function firstRules(locale: string, timeZone: string): RulesSource {
  const byLocale = RULES_BY_REGION[regionOf(locale)];
  return byLocale ?? RULES_BY_REGION[REGION_BY_TIME_ZONE[timeZone] ?? ""] ?? DEFAULT_RULES;
}
