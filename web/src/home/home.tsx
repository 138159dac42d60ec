import { t } from "../app/language";
import { go } from "../app/router";
import { Button, Screen } from "../ui";

export function Home() {
  return (
    <Screen title="Mahjong Table Companion" back="none">
      <Button kind="main" icon="camera" onClick={() => go("hand")}>
        {t("Check a hand")}
      </Button>
    </Screen>
  );
}
