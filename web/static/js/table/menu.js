import { button, h, link } from "../dom.js";
import { language, switchLanguage } from "../language.js";

export const helpers = () => [
  link("Tied Mahjong", "#/tie"),
  link("Who gets this discard?", "#/claim"),
  link("Dice helper", "#/dice"),
  link("Table rules", "#/sheet"),
  link("Show me your tiles", "#/teach"),
];

export const languageSwitch = () => [
  button(language() === "en" ? "Filipino" : "English", switchLanguage),
  language() === "fil" && h("small", "The Filipino translation is model-made, and may have mistakes."),
];
