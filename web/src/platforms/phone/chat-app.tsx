// Asks the player to leave a chat app's built-in browser, before anything large is downloaded
// there.
import { computed } from "@preact/signals";
import { inChatApp } from "../../lib/chat-app";
import { t } from "../../lib/i18n";
import { saved } from "../../lib/local-storage";
import { trail } from "../../lib/navigation-stack";
import { go } from "../../lib/router";
import { Button, copyText, Notice, prompt, Screen, Sheet } from "../../ui";
import { findObstacle } from "./engine/support";

const staysInChatApp = saved("stays-in-chat-app", false);

/** True in a chat app's browser, until the player chooses to go on there anyway. */
export const isAskedToLeave = computed(() => inChatApp !== null && !staysInChatApp.value);

const isAndroid = /Android/.test(navigator.userAgent);
const appName = () => inChatApp?.name ?? t("this chat app");

/** Returns a link that opens `address`, with its fragment, in the phone's own browser. */
export function browserLink(address: string, onAndroid: boolean): string {
  if (!onAndroid) return `x-safari-${address}`;
  // Android takes the intent from the last "#", so the address keeps its own fragment.
  const [, scheme, rest] = /^(\w+):(.*)$/s.exec(address) ?? [];
  return `intent:${rest}#Intent;scheme=${scheme};end`;
}

/** Some chat apps ignore the link without any error, so the other ways are always shown too. */
function WaysOut() {
  return (
    <>
      <a class="button as-main way-out" href={browserLink(location.href, isAndroid)}>
        {isAndroid ? t("Open in Chrome") : t("Open in Safari")}
      </a>
      <p class="muted">
        {t("If nothing happens, choose “Open in browser” in the ⋯ menu, or paste the link there.")}
      </p>
      <Button onClick={() => copyText(location.href)}>{t("Copy the link")}</Button>
    </>
  );
}

export function LeaveChatApp() {
  function stay(): void {
    staysInChatApp.value = true;
  }
  const footer = findObstacle() === null && (
    <Button kind="link" onClick={stay}>
      {t("Go on here anyway")}
    </Button>
  );
  return (
    <Screen
      title={t("Open it in your browser")}
      back={trail.value.length > 1 ? "back" : "none"}
      footer={footer}
    >
      <Notice tone="ask">
        {t(
          "You are inside {app}. Here the companion cannot be installed or save files, and your nights may be erased.",
          { app: appName() },
        )}
      </Notice>
      <WaysOut />
    </Screen>
  );
}

function TakeNightsOut({ onClose }: { onClose(): void }) {
  return (
    <Sheet title={t("Move to your browser")} onClose={onClose}>
      <p>
        {t(
          "Your browser starts empty. To take your nights along, copy a backup here, and paste it under “Open a file” there.",
        )}
      </p>
      <Button onClick={() => go("nights")}>{t("Your nights and backups")}</Button>
      <WaysOut />
    </Sheet>
  );
}

/** Home's reminder, for somebody who went on anyway. */
export function ChatAppReminder() {
  const explain = () => prompt((done) => <TakeNightsOut onClose={() => done()} />);
  return (
    <Button kind="link" class="on-felt" onClick={explain}>
      {t("Nights may be erased inside {app}: move them", { app: appName() })}
    </Button>
  );
}
