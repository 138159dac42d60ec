// English is the source text. A phrase is translated first, and then its {blanks} are filled.

import { signal } from "@preact/signals";
import type { ComponentChildren } from "preact";
import { recall, remember } from "./local-storage";
import { type Language, platform } from "./platform";

export type { Language };
export type Phrases = Record<string, string>;

export const language = signal<Language>("en");
const phrases = signal(new Map<string, string>());

async function speak(wanted: Language): Promise<void> {
  let words: Phrases = {};
  if (wanted === "fil") {
    const [common, platforms] = await Promise.all([
      import("../locales/fil/common.po"),
      import(`../locales/fil/${platform.kind}.po`),
    ]);
    words = { ...common.default, ...platforms.default };
  }
  phrases.value = new Map(Object.entries(words));
  language.value = wanted;
  document.documentElement.lang = wanted;
}

export async function loadLanguage(): Promise<void> {
  const browsers = /^(fil|tl)\b/.test(navigator.language) ? "fil" : "en";
  await speak(recall<Language>("language") ?? browsers).catch(() => speak("en"));
}

export async function chooseLanguage(wanted: Language): Promise<void> {
  await speak(wanted);
  remember("language", wanted);
}

/** The phrase must be a plain literal, so that scripts/update_phrases.py finds it. */
export function t(phrase: string, blanks: Record<string, string | number> = {}): string {
  return rich(phrase, blanks).join("");
}

/** As `t`, for blanks that hold elements. */
export function rich(
  phrase: string,
  blanks: Record<string, ComponentChildren>,
): ComponentChildren[] {
  const pieces = (phrases.value.get(phrase) ?? phrase).split(/\{(\w+)\}/);
  // Splitting on a group leaves the blanks' names at the odd places.
  return pieces.map((piece, place) => (place % 2 === 1 ? blanks[piece] : piece));
}
