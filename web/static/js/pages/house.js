// Edits house rules. Alone, a change is in force at once; a table confirms, from then on.
import { api } from "../api.js";
import { ask, button, confirmed, field, filePicker, fill, form, h, link, own, toast, toggle } from "../dom.js";
import { here, useRules } from "../here.js";
import { changed, rulesPicker } from "../rules.js";
import { recall, remember } from "../saved.js";
import { post } from "../table/sync.js";
import { goBack } from "../trail.js";

export const title = "House rules";

export async function open() {
  const draftKey = `draft:${here.token}:rules:${here.table?.rules_line}`;
  let known = await api("rules");
  let shown = recall(draftKey) ? await api("rules/describe", { rules: recall(draftKey) }) : here.rules;
  const [page, opened] = [h(".stack"), new Set(["Money"])];

  async function use(rules) {
    if (here.table) shown = await api("rules/describe", { rules });
    else shown = await useRules(rules).then(() => here.rules);
    if (here.table) remember(draftKey, shown.rules);
    draw();
  }

  const typeInto = (heading, label, fields, submit) => ask(heading, (done) =>
    form(async (typed) => { await submit(typed); done(); }, label, fields(done)));

  function control({ key, kind, label, value, options, customary, words }) {
    const set = (to) => use(changed(shown.rules, key, to));
    const name = [label, customary && [" ", h("small", "(customary)")]];
    if (kind === "switch") return toggle(h("span", name), value, () => set(!value));
    if (kind === "choice") {
      return h("label.field", h("span", name), h("select", { disabled: key === "money.currency" && Boolean(here.table), onchange: ({ target }) => set(target.value) },
        Object.entries(options).map(([id, text]) => h("option", { value: id, selected: id === value }, text))));
    }
    const text = [value].flat().join(", ");
    const edit = () => typeInto(label, "Set", (done) => [
      field(kind === "price" ? "Amount (0 switches it off)" : "Number", { name: "to", value: text, required: true, inputmode: kind === "numbers" ? "text" : "decimal", autofocus: true, onfocus: ({ target }) => target.select() }),
      button("Use the preset's", async () => { await set(undefined); done(); }),
    ], ({ to }) => set(to));
    return button([h("span", name), h("strong", kind === "price" ? words || (Number(value) ? text : "off") : text)], edit, "setting");
  }

  const addBonus = (instant) => typeInto("House bonus", "Add", () => [
    field("Name", { name: "name", required: true, maxlength: 40 }), field("Price", { name: "price", required: true, inputmode: "decimal" }),
  ], (bonus) => use({ ...shown.rules, bonus: [...shown.rules.bonus ?? [], { ...bonus, instant }] }));

  const save = () => typeInto("Save these rules", "Save", () => field("Name", {
    name: "name", required: true, maxlength: 60, value: known.presets.some((preset) => preset.name === shown.name) ? "Our rules" : shown.name,
  }), async ({ name }) => {
    const { rules } = await api("rules/save", { rules: { ...shown.rules, name } });
    known = await api("rules");
    await use(rules);
    toast("Saved on the laptop.");
  });

  async function forget() {
    if (!await confirmed(`Forget ${shown.name}?`, "Yes")) return;
    known = await api("rules/forget", { name: shown.name });
    draw();
  }

  async function download() {
    const href = URL.createObjectURL(await api("rules/export", { rules: shown.rules }));
    h("a", { href, download: "house-rules.toml" }).click();
  }

  async function done() {
    if (here.table && recall(draftKey)) await post({ event: "rules", rules: shown.rules }, { draft: draftKey });
    goBack();
  }

  function draw() {
    const section = (name, ...content) => h("details.card", { open: opened.has(name), ontoggle: ({ target }) => (target.open ? opened.add(name) : opened.delete(name)) },
      h("summary", name), h(".stack", content));
    const aboutMoney = ({ key, kind }) => key !== "money.enabled" && (kind === "price" || /^(money|paying|instant|markers)\.|^faan\.units/.test(key));
    const settings = shown.settings.filter((setting) => shown.for_money || !aboutMoney(setting));
    fill(page, recall(draftKey) && h("p.ask", "These changes are not in use yet."), h("section.card", h("h2", "Start from"), rulesPicker(known, use, shown)),
      [...new Set(settings.map((setting) => setting.section))].map((name) =>
        section(name, settings.filter((setting) => setting.section === name).map(control))),
      shown.for_money && section("House bonuses",
        shown.bonuses.map((bonus, place) => h(".spread", h("span", own(bonus.name), ` ${bonus.words}`),
          button("Remove", () => use({ ...shown.rules, bonus: shown.rules.bonus.filter((_, other) => other !== place) })))),
        button("Add one to a winning hand", () => addBonus(false)), button("Add one as instant money", () => addBonus(true))),
      h(".grid", button("Save", save), button("Export a file", download),
        filePicker("Import a file", {}, async (file) => use((await api("rules/import", file)).rules)),
        known.saved.some((rules) => rules.name === shown.name) && button("Forget these rules", forget),
        here.table ? button("Drop my changes", () => { remember(draftKey, null); shown = here.rules; draw(); }) : link("Table rules", "#/sheet")),
      h(".stack.footer", button(here.table ? "Use these from now on" : "Done", done, "main")));
  }

  draw();
  return page;
}
