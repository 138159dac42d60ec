import { chooseLanguage, language, t } from "../../lib/i18n";
import { BarButton, Row } from "../../ui";

// Each language is offered in its own name, for someone who cannot read the other.
const otherName = () => (language.value === "en" ? "Filipino" : "English");
const switchLanguage = () => chooseLanguage(language.value === "en" ? "fil" : "en");

export function LanguageButton() {
  return <BarButton icon="globe" label={otherName()} showLabel onClick={switchLanguage} />;
}

export function LanguageRow() {
  const caution =
    language.value === "fil" && t("The Filipino is model-made, and may have mistakes.");
  return <Row icon="globe" title={otherName()} detail={caution} onClick={switchLanguage} />;
}
