import { h, own } from "./dom.js";
import { here } from "./here.js";

export function money(cents) {
  const { currency } = here.rules;
  const size = Math.abs(cents);
  const text = currency === "chips"
    ? `${size} chip${size === 1 ? "" : "s"}`
    : `${currency}${Math.floor(size / 100)}.${String(size % 100).padStart(2, "0")}`;
  return (cents < 0 ? "−" : "") + text;
}

export const signed = (cents) => h(`span.${cents > 0 ? "gain" : cents < 0 ? "loss" : ""}`, (cents > 0 ? "+" : "") + money(cents));

export const account = (name) => (name === "the pot" ? name : own(name));

export const amounts = (lines) => lines.filter(({ cents }) => cents).sort((a, b) => b.cents - a.cents).map(({ name, cents }) =>
  h(".spread.large", h("span", account(name)), h(`span.${cents > 0 ? "gain" : "loss"}`, `${cents > 0 ? "gets" : "pays"} ${money(Math.abs(cents))}`)));

export const bySeat = (payments) => amounts(payments.map((cents, seat) => ({ name: here.names[seat], cents })));

export const transfer = ({ payer, receiver, cents }) =>
  h(".spread", h("span", account(payer), " → ", account(receiver)), h("strong", money(cents)));
