// Builds elements. Strings only ever become text nodes, so a name can never be markup.
import { t } from "./language.js";
import { stepForSheet } from "./trail.js";

const SVG_TAGS = new Set(["svg", "use", "rect", "polyline", "line", "text", "image"]);
const SPOKEN = new Set(["aria-label", "alt", "placeholder"]);

// Only nodes and text count, so `condition && element` can stand in a list of children.
const nodes = (children) => children.flat(Infinity)
  .filter((child) => child instanceof Node || (child && typeof child === "string"))
  .map((child) => (typeof child === "string" ? t(child) : child));

export function h(selector, ...children) {
  const [tag, ...classes] = selector.split(".");
  const element = SVG_TAGS.has(tag)
    ? document.createElementNS("http://www.w3.org/2000/svg", tag)
    : document.createElement(tag || "div");
  const attributes = children[0]?.constructor === Object ? children.shift() : {};
  classes.filter(Boolean).forEach((name) => element.classList.add(name));
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) value && element.addEventListener(name.slice(2), guarded(value));
    else if (value !== false && value != null) element.setAttribute(name, SPOKEN.has(name) ? t(value) : value);
  }
  element.append(...nodes(children));
  return element;
}

// A person's own words: never translated, and isolated from the text direction around them.
export const own = (text) => Object.assign(document.createElement("bdi"), { textContent: text });

export function fill(element, ...children) {
  const controls = () => [...element.querySelectorAll("button, a, input, select")];
  const focused = controls().indexOf(document.activeElement);
  element.replaceChildren(...nodes(children));
  controls()[focused]?.focus({ preventScroll: true });
  return element;
}

// Whatever goes wrong in a tap is shown, never swallowed.
export const guarded = (action) => async (...args) => {
  try {
    return await action(...args);
  } catch (error) {
    if (!error.expected) console.error(error);
    sheet("That did not work", h("p.error", { role: "alert" }, error.message));
  }
};

let toastTimer;
export function toast(text) {
  const box = fill(document.getElementById("toast"), text);
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => fill(box), 4000);
}

export function sheet(title, ...content) {
  const dialog = h("dialog", { "aria-labelledby": "sheet-title", onclose: () => dialog.remove() });
  const close = () => dialog.close();
  dialog.addEventListener("click", (event) => event.target === dialog && close());
  dialog.append(h(".stack", h(".title", h("h2", { id: "sheet-title" }, title), button("Close", close)), content));
  document.body.append(dialog);
  dialog.showModal();
  stepForSheet();
  return dialog;
}

export const closeSheets = () => document.querySelectorAll("dialog").forEach((dialog) => dialog.close());

// Resolves with what `content` passes to its argument, or undefined if the sheet is closed.
export const ask = (title, content) => new Promise((resolve) => {
  const dialog = sheet(title, content((answer) => { resolve(answer); dialog.close(); }));
  dialog.addEventListener("close", () => resolve(undefined));
});

export const confirmed = (title, yes, no = "No") =>
  ask(title, (answer) => h(".grid", button(yes, () => answer(true)), button(no, () => answer(false))));

export const button = (label, onclick, style = "", more = {}) =>
  h(`button.button.${style}`, { type: "button", onclick, ...more }, label);
export const link = (label, href, style = "", more = {}) => h(`a.button.${style}`, { href, ...more }, label);
export const toggle = (label, on, onclick, style = "") => button(label, onclick, style, { "aria-pressed": String(Boolean(on)) });

export const choices = (legend, options, chosen, choose) => h("fieldset", h("legend", legend),
  h(options.length === 4 ? ".grid" : ".row.fill", options.map(([value, label]) => toggle(label.cloneNode?.(true) ?? label, value === chosen, () => choose(value)))));

export const field = (label, attributes) => h("label.field", h("span", label), h("input", { autocomplete: "off", ...attributes }));

export const form = (submit, label, ...content) => h("form.stack", {
  onsubmit: (event) => { event.preventDefault(); return submit(Object.fromEntries(new FormData(event.target))); },
}, content, h(".stack.footer", h("button.button.main", label)));

export const filePicker = (label, attributes, picked, style = "") => h(`label.button.${style}`, label, h("input", {
  type: "file",
  ...attributes,
  onchange: async ({ target }) => {
    try {
      if (target.files[0]) await picked(target.files[0]);
    } finally {
      target.value = "";
    }
  },
}));
