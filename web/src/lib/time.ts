// Stored times are ISO text. A night that was typed by hand may have none.
import { language } from "./i18n";

function format(at: string, options: Intl.DateTimeFormatOptions): string {
  const date = new Date(at);
  const locale = language.value === "en" ? undefined : language.value; // English follows the region
  return Number.isNaN(date.getTime()) ? "" : date.toLocaleString(locale, options);
}

export const timeOf = (at: string) => format(at, { timeStyle: "short" });
export const dayOf = (at: string) => format(at, { dateStyle: "medium" });
export const dayAndTimeOf = (at: string) => format(at, { dateStyle: "medium", timeStyle: "short" });
export const shortDayOf = (at: string) => format(at, { day: "numeric", month: "short" });
export const longDayOf = (at: string) => format(at, { dateStyle: "long" });
