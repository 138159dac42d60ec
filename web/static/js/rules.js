// Choosing house rules, and changing one setting in them.
import { h, own } from "./dom.js";
import { here } from "./here.js";

// With no value, the setting goes back to the preset's.
export function changed(rules, key, value) {
  const [section, name] = key.split(".");
  return { ...rules, [section]: { ...rules[section], [name]: value } };
}

export function rulesPicker({ presets, saved }, use, current = here.rules) {
  const options = [...saved.map((rules) => [rules.name, rules]), ...presets.map((preset) => [preset.name, preset.id])];
  // A night keeps its currency, whichever preset it moves to.
  const inOurCurrency = (rules) => (here.table && typeof rules === "string" ? { preset: rules, currency: current.currency } : rules);
  const chosen = options.findIndex(([name]) => name === current.name);
  return [
    h("select", { "aria-label": "Rules", onchange: ({ target }) => use(inOurCurrency(options[target.value][1])) },
      chosen < 0 && h("option", { selected: true, disabled: true }, own(current.name)),
      options.map(([name], value) => h("option", { value, selected: value === chosen }, document.createTextNode(name)))),
    h("small", presets.find((preset) => preset.id === current.rules.preset).about),
  ];
}
