// Every night on this phone, and the backup of them all.
import { backUp } from "../../features/nights/backup";
import { NightList } from "../../features/nights/night-list";
import { t } from "../../lib/i18n";
import { go } from "../../lib/router";
import { Button, Screen } from "../../ui";

export function Nights() {
  const footer = (
    <>
      <Button onClick={() => go("open")}>{t("Open a backup")}</Button>
      <Button kind="main" icon="share" onClick={backUp}>
        {t("Back up everything")}
      </Button>
    </>
  );
  return (
    <Screen title={t("Your nights")} footer={footer}>
      <NightList />
    </Screen>
  );
}
