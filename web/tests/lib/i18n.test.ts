import { expect, test } from "vitest";
import { t } from "../../src/lib/i18n";

test("a blank's value is not read as another blank", () => {
  expect(t("{name} pays {amount}", { name: "{amount}", amount: 5 })).toBe("{amount} pays 5");
});

test("a right-to-left name keeps its place in a sentence", () => {
  expect(t("Pay {name} {amount}", { name: "דנה", amount: "45" })).toBe("Pay \u2068דנה\u2069 45");
});
