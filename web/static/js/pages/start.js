import { api, newId } from "../api.js";
import { choices, field, filePicker, fill, form, h, link, toggle } from "../dom.js";
import { here, useRules } from "../here.js";
import { changed, rulesPicker } from "../rules.js";
import { recall, remember } from "../saved.js";
import { leaveFor } from "../trail.js";

export const title = "Start a table";

const go = ({ token }) => leaveFor(`/t/${token}`);
const OPTIONAL = [
  ["Customary bonuses", (setting) => setting.from_custom && /^(ambitions|markers)\./.test(setting.key)],
  ["The Pick", (setting) => setting.key === "instant.pick" && setting.in_preset],
];

export async function open() {
  const start = recall("start", { players: ["", "", "", ""], settle: "tab" });
  const [id, known, rulesCard, paying] = [newId(), await api("rules"), h("section.card"), h(".stack")];
  const use = async (rules) => { await useRules(rules); draw(); };

  function switchFor([label, covers]) {
    const settings = here.rules.settings.filter(covers);
    const on = settings.some((setting) => Number(setting.value));
    const flip = () => use(settings.reduce((rules, { key }) => changed(rules, key, on ? 0 : undefined), here.rules.rules));
    return settings.length > 0 && toggle(label, on, flip);
  }

  function draw() {
    const prices = here.rules.settings.filter((setting) => setting.words && (setting.kind === "price" || /^faan\.(minimum|limit)/.test(setting.key)));
    fill(rulesCard, h("h2", "Rules"), rulesPicker(known, use),
      here.rules.for_money && [
        h("div", prices.map(({ label, words, customary }) => h(".spread", h("span", label, customary && " †"), h("strong", words)))),
        here.rules.settings.some((setting) => setting.customary) && h("small", "† Customary: not from this table's rulebook. Check it with the table."),
        h(".row.fill", OPTIONAL.map(switchFor)),
      ],
      link("Change the stake or prices", "#/house"));
    fill(paying, here.rules.for_money && h("section.card", choices("When is money paid?",
      [["tab", "Tab: at the end"], ["cash", "Cash: at once"]], start.settle, (settle) => { remember("start", Object.assign(start, { settle })); draw(); }),
      choices("Currency", Object.entries(here.setting("money.currency").options), here.rules.currency, (currency) => use(changed(here.rules.rules, "money.currency", currency)))));
  }

  draw();
  return h(".stack",
    form(async () => go(await api("tables", { ...start, id, rules: here.rules.rules })), "Start playing",
      h("section.card", h("h2", "Who is playing?"), start.players.map((value, seat) => field(seat ? "On their right" : "First player", {
        value, required: true, maxlength: 40, autocapitalize: "words",
        oninput: ({ target }) => { start.players[seat] = target.value; remember("start", start); },
      }))), paying, rulesCard),
    filePicker("Open a night file", {}, async (file) => go(await api("tables/import", file, 120))));
}
