// The rules in force, to read or to print.
import { button, h, link, own } from "../dom.js";
import { here } from "../here.js";
import { groups } from "../tiles.js";

export const title = "Table rules";

const line = (label, price, customary) => h(".spread", h("span", label, customary && " †"), h("strong", price));

export function open() {
  const { name, settings, ambitions, bonuses, glossary, hong_kong: hongKong, for_money: forMoney } = here.rules;
  const pictured = new Set(ambitions.flatMap(({ key, id }) => [key, `base_becomes.${id}`]));
  const others = settings.filter(({ key, words }) => words && !pictured.has(key) && !/^money\.(enabled|currency|stake)/.test(key));
  return h(".stack", h(".sheet.stack",
    h("section.card", h("h2", own(name)), settings.some((setting) => setting.customary) && forMoney &&
      h("small", "† Customary: not from this table's rulebook. Check it with the table.")),
    h("section.card", h("h2", hongKong ? "Patterns" : "Ambitions"), ambitions.map((ambition) =>
      h(".rule", line(h("strong", ambition.name), ambition.price, ambition.customary), h("p", ambition.means), groups(ambition.example)))),
    [...new Set(others.map((setting) => setting.section))].map((section) => h("section.card", h("h2", section),
      others.filter((setting) => setting.section === section).map((setting) => line(setting.label, setting.words, setting.customary)))),
    bonuses.length > 0 && h("section.card", h("h2", "House bonuses"), bonuses.map((bonus) => line(own(bonus.name), forMoney && bonus.words))),
    h("section.card", h("h2", "Words"), Object.entries(glossary).map(([word, meaning]) => h("p", h("strong", own(word)), ": ", meaning)))),
  h(".grid", button("Print", () => print()), link("Change the rules", "#/house")));
}
