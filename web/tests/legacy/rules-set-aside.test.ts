import { expect, test } from "vitest";
import { setAside } from "../../src/features/rules/set-aside";
import { convertRulesSetAside } from "../../src/legacy/rules-set-aside";

test("the rules that release 0.2 set aside are offered once", () => {
  localStorage.setItem("v1:rules-set-aside", '{"preset":"classic"}');
  convertRulesSetAside();
  convertRulesSetAside();
  expect(setAside.value).toEqual([{ preset: "classic" }]);
  expect(localStorage.getItem("v1:rules-set-aside")).toBeNull();
});
