// English is the source text, here and on the server. A phrase may hold {0}, {1}… for what varies.
import { recall, remember } from "./saved.js";

let phrases = new Map();
let patterns = [];

export const language = () => recall("language", /^(fil|tl)\b/.test(navigator.language) ? "fil" : "en");

export async function loadLanguage() {
  document.documentElement.lang = language();
  if (language() === "en") return;
  const book = await fetch("/static/fil.json").then((answer) => answer.json(), () => ({}));
  phrases = new Map(Object.entries(book));
  patterns = [...phrases.keys()].filter((key) => key.includes("{0}")).sort((a, b) => b.length - a.length).map((key) => [
    new RegExp(`^${key.replace(/[.*+?^$()|[\]\\]/g, "\\$&").replace(/\{\d\}/g, "(.+?)")}$`),
    phrases.get(key),
  ]);
}

export function switchLanguage() {
  remember("language", language() === "en" ? "fil" : "en");
  location.reload();
}

export function t(text) {
  if (!phrases.size || phrases.has(text)) return phrases.get(text) ?? text;
  for (const [pattern, phrase] of patterns) {
    const parts = pattern.exec(text);
    if (parts) return phrase.replace(/\{(\d)\}/g, (_, index) => parts[Number(index) + 1]);
  }
  const sentences = text.replace(/([.?!]) /g, "$1\n").split("\n");
  return sentences.length > 1 ? sentences.map(t).join(" ") : text;
}
