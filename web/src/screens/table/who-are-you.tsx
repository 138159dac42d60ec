// Asks whose phone this is, so that the table can say what that player pays or collects.
import type { TableView } from "../../api/types.gen";
import { LanguageButton } from "../../features/language/language-button";
import { t } from "../../lib/i18n";
import { platform } from "../../lib/platform";
import { chooseMe } from "../../state/player";
import { ignoreTapsBriefly } from "../../sync/outbox";
import { Button, Screen, Spacer } from "../../ui";

export function WhoAreYou({ view }: { view: TableView }) {
  function choose(person: number | null): void {
    ignoreTapsBriefly();
    chooseMe(person);
  }
  const everybody = (
    <Button kind="link" onClick={() => choose(null)}>
      {t("This phone is for everybody")}
    </Button>
  );
  const actions = (
    <>
      <LanguageButton />
      {platform.TableActions && <platform.TableActions />}
    </>
  );
  return (
    <Screen
      title={view.name || t("Our table")}
      back="none"
      action={actions}
      footer={everybody}
      class="who-are-you"
    >
      <h2 class="headline">{t("Who are you?")}</h2>
      {view.for_money && (
        <p class="muted">{t("This phone will then say what you pay or collect.")}</p>
      )}
      <Spacer />
      {view.players.map(({ name }, person) => (
        <Button key={name} class="person" onClick={() => choose(person)}>
          {name}
        </Button>
      ))}
    </Screen>
  );
}
