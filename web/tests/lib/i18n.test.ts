import { expect, test } from "vitest";
import { t } from "../../src/lib/i18n";

test("a blank's value is not read as another blank", () => {
  expect(t("{name} pays {amount}", { name: "{amount}", amount: 5 })).toBe("{amount} pays 5");
});
