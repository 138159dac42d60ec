// Formats amounts in the currency of the rules in force.
import { t } from "../lib/i18n";
import { currency as currencyHere } from "./rules";

/** The number alone, as in "1,250" or "0.50". Chips are whole; other money is in cents. */
export function figure(cents: number, currency = currencyHere.value): string {
  const size = Math.abs(cents);
  if (currency === "chips") return size.toLocaleString("en");
  const whole = Math.floor(size / 100).toLocaleString("en");
  return size % 100 === 0 ? whole : `${whole}.${String(size % 100).padStart(2, "0")}`;
}

export function money(cents: number, currency = currencyHere.value): string {
  const sign = cents < 0 ? "−" : "";
  const count = figure(cents, currency);
  if (currency !== "chips") return sign + currency + count;
  const chips = Math.abs(cents) === 1 ? t("1 chip") : t("{count} chips", { count });
  return sign + chips.replace(" ", "\u00a0");
}

export function signedMoney(cents: number, currency = currencyHere.value): string {
  return (cents > 0 ? "+" : "") + money(cents, currency);
}

/** The class that colours an amount. */
export function gainOrLoss(cents: number): string {
  if (cents === 0) return "";
  return cents > 0 ? "gain" : "loss";
}
