// What a phone by itself adds to Home and to the table.

import { saveNight } from "../../features/nights/night-files";
import { t } from "../../lib/i18n";
import { go } from "../../lib/router";
import { BarButton, Button, Icon, Row } from "../../ui";
import { hasEngine } from "./engine/download";
import { cannotRun } from "./engine/transport";
import { install, isApple, isInstalled } from "./install";
import { hasScreens, startUpdate, update } from "./updates";

/** An update is offered on Home alone, so that it never comes between a hand and its money. */
export function HomeExtras() {
  if (update.value) {
    return (
      <Button kind="link" class="on-felt" onClick={startUpdate}>
        {t("A new version is ready: start it")}
      </Button>
    );
  }
  if (cannotRun.value) return null;
  return (
    <div class="readiness">
      {hasEngine.value && hasScreens.value && (
        <p role="status">
          <Icon name="tick" class="small" /> {t("Works with no internet")}
        </p>
      )}
      {!isInstalled.value && (
        <Button kind="link" class="on-felt" onClick={install}>
          {isApple ? t("Keep your nights: add to Home Screen") : t("Add to Home Screen")}
        </Button>
      )}
    </div>
  );
}

export function HomeMenu() {
  return (
    <>
      <Row icon="history" title={t("Your nights and backups")} onClick={() => go("nights")} />
      <Row icon="help" title={t("About this app")} onClick={() => go("about")} />
    </>
  );
}

export function ShareNight() {
  return (
    <BarButton icon="share" label={t("Share this night")} onClick={() => saveNight("night")} />
  );
}
