// Choosing the page's language. Each is offered in its own name, for someone who reads no other.
import { chooseLanguage, LANGUAGES, language, t } from "../../lib/i18n";
import { ask, BarButton, Row } from "../../ui";

async function askForLanguage(): Promise<void> {
  const chosen = await ask({
    title: t("Language"),
    choices: LANGUAGES.map(({ id, name }) => ({ value: id, label: name })),
  });
  if (chosen) await chooseLanguage(chosen);
}

export function LanguageButton() {
  return <BarButton icon="globe" label={t("Language")} onClick={askForLanguage} />;
}

export function LanguageRow() {
  const current = LANGUAGES.find(({ id }) => id === language.value);
  const caution =
    language.value !== "en" && t("This translation is model-made, and may have mistakes.");
  return (
    <Row
      icon="globe"
      title={t("Language")}
      detail={caution}
      end={<span>{current?.name}</span>}
      onClick={askForLanguage}
    />
  );
}
