// A pattern's Chinese name, as it is shown beside its name in another language.
import { language } from "../../lib/i18n";

/** Returns the name, or nothing if the page is in Chinese and so shows it already. */
export function besideTheName(chinese: string | undefined): string | undefined {
  return language.value === "zh-Hant" ? undefined : chinese;
}

export function ChineseName({ name }: { name: string | undefined }) {
  return <span lang="zh-Hant">{besideTheName(name)}</span>;
}
