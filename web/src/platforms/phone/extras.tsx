// What a phone by itself adds to Home and to the table.

import { inChatApp } from "../../lib/chat-app";
import { t } from "../../lib/i18n";
import { go } from "../../lib/router";
import { BarButton, Button, Icon, Row } from "../../ui";
import { ChatAppReminder } from "./chat-app";
import { hasEngine } from "./engine/download";
import { cannotRun } from "./engine/support";
import { install, isApple, isInstalled } from "./install";
import { hasScreens, startUpdate, update } from "./updates";
import { CameraAppSwitch } from "./viewfinder/viewfinder";

/** Says whether the app works offline, and offers an update: here alone, never in mid-hand. */
export function HomeExtras() {
  if (inChatApp) return <ChatAppReminder />;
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
      <CameraAppSwitch />
      <Row icon="history" title={t("Your nights and backups")} onClick={() => go("nights")} />
      <Row icon="help" title={t("About this app")} onClick={() => go("about")} />
    </>
  );
}

export function ShowTableButton() {
  return <BarButton icon="qr" label={t("Show the table")} onClick={() => go("show-table")} />;
}
