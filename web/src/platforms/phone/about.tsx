// About this app: whether the nights are safe, details for a bug report, and the licences.
import { inChatApp } from "../../lib/chat-app";
import { t } from "../../lib/i18n";
import { go } from "../../lib/router";
import { copyText, Notice, Row, Screen } from "../../ui";
import { bugReport } from "./bug-report";
import { install, isInstalled, isPersistent } from "./install";

export function About() {
  return (
    <Screen title={t("About this app")}>
      <p>{t("No photo or name leaves this phone, unless you share it.")}</p>
      <Notice tone={isPersistent.value ? "plain" : "ask"}>
        {isPersistent.value
          ? t("The browser has agreed to keep your nights. Clearing its data still erases them.")
          : t("The browser may erase your nights when it needs room. Back them up now and then.")}
      </Notice>
      {!isInstalled.value && !inChatApp && (
        <Row icon="home" title={t("Add to Home Screen")} onClick={install} />
      )}
      <Row icon="history" title={t("Your nights and backups")} onClick={() => go("nights")} />
      <Row
        icon="undo"
        title={t("Deleted rules and tile sets")}
        detail={t("Rules and tile sets that were forgotten or replaced")}
        onClick={() => go("bring-back")}
      />
      <Row
        icon="file"
        title={t("Copy details for a bug report")}
        detail={t("Versions, timings and the last error. No names or amounts.")}
        onClick={() => copyText(bugReport())}
      />
      <p class="muted">{t("This is free software, under the GNU AGPL, version 3.")}</p>
      <div class="about-links">
        <a href="source.zip" download="mahjong-table-companion-source.zip">
          {t("The source")}
        </a>
        <a href="static/licences.txt" target="_blank" rel="noopener">
          {t("Licences")}
        </a>
      </div>
    </Screen>
  );
}
