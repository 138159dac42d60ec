// Translates the page's phrases. English is the source text. A phrase is translated first, and then
// its {blanks} are filled.

import { signal } from "@preact/signals";
import type { ComponentChildren } from "preact";
import { recall, remember } from "./local-storage";
import { type Language, platform } from "./platform";

export type { Language };
export type Phrases = Record<string, string>;

/** `locales` matches the browser settings that start in that language. */
export const LANGUAGES: { id: Language; name: string; locales: RegExp }[] = [
  { id: "en", name: "English", locales: /^en\b/ },
  { id: "fil", name: "Taglish", locales: /^(fil|tl)\b/ },
  { id: "zh-Hant", name: "繁體中文", locales: /^(zh|yue)\b/ },
];

export const language = signal<Language>("en");
const phrases = signal(new Map<string, string>());

/** Fetches a language's catalogues, which no page loads until that language is chosen. */
async function fetchPhrases(wanted: Language): Promise<Phrases> {
  if (wanted === "en") return {};
  const [common, platforms] = await Promise.all([
    import(`../locales/${wanted}/common.po`),
    import(`../locales/${wanted}/${platform.kind}.po`),
  ]);
  return { ...common.default, ...platforms.default };
}

async function speak(wanted: Language): Promise<void> {
  phrases.value = new Map(Object.entries(await fetchPhrases(wanted)));
  language.value = wanted;
  document.documentElement.lang = wanted;
}

/** Starts in the language that was chosen, or else the browser's, or else English. */
export async function loadLanguage(): Promise<void> {
  const browsers = LANGUAGES.find(({ locales }) => locales.test(navigator.language))?.id ?? "en";
  await speak(recall<Language>("language") ?? browsers).catch(() => speak("en"));
}

export async function chooseLanguage(wanted: Language): Promise<void> {
  await speak(wanted);
  remember("language", wanted);
}

// Hebrew, Arabic and their neighbours, and the marks that change the direction of text.
const RIGHT_TO_LEFT =
  /[\u0590-\u08ff\u200f\u202a-\u202e\ufb1d-\ufdff\ufe70-\ufefc\u{10800}-\u{10fff}\u{1e800}-\u{1efff}]/u;

/** Wraps right-to-left text so that it cannot trade places with the amount beside it. */
export function isolated(text: string): string {
  return RIGHT_TO_LEFT.test(text) ? `\u2068${text}\u2069` : text;
}

/** Translates a phrase and fills its blanks. It must be a literal, for update_phrases.py to find. */
export function t(phrase: string, blanks: Record<string, string | number> = {}): string {
  return rich(phrase, blanks).join("");
}

/** Joins names with the language's own comma. */
export function withCommas(names: readonly string[]): string {
  const [first = "", ...rest] = names;
  return rest.length > 0 ? t("{first}, {next}", { first, next: withCommas(rest) }) : first;
}

/** As `t`, for blanks that hold elements. */
export function rich(
  phrase: string,
  blanks: Record<string, ComponentChildren>,
): ComponentChildren[] {
  const pieces = (phrases.value.get(phrase) ?? phrase).split(/\{(\w+)\}/);
  // Splitting on a group leaves the blanks' names at the odd places.
  return pieces.map((piece, place) => {
    if (place % 2 === 0) return piece;
    const value = blanks[piece];
    return typeof value === "string" ? isolated(value) : value;
  });
}
