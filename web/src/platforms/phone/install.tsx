// Offers to add the app to the Home Screen, and asks the browser for persistent storage.
import { computed, effect, signal } from "@preact/signals";
import { backUp } from "../../features/nights/backup";
import { t } from "../../lib/i18n";
import { token } from "../../state/table";
import { Button, Notice, prompt, Sheet } from "../../ui";
import { hasEngine } from "./engine/download";

/** Chrome's own offer to install. */
const offer = signal<(Event & { prompt(): Promise<unknown> }) | null>(null);

/** Only the browsers of iPhones and iPads have `standalone` and a touch screen. */
export const isApple = "standalone" in navigator && navigator.maxTouchPoints > 0;
export const isInstalled = signal(
  matchMedia("(display-mode: standalone)").matches ||
    ("standalone" in navigator && navigator.standalone === true),
);
export const isPersistent = signal(false);

async function askToPersist(): Promise<void> {
  isPersistent.value = (await navigator.storage?.persist?.().catch(() => false)) ?? false;
}

export function offerToInstall(): void {
  addEventListener("beforeinstallprompt", (event) => {
    event.preventDefault();
    offer.value = event as typeof offer.value;
  });
  addEventListener("appinstalled", () => {
    isInstalled.value = true;
    askToPersist();
  });
  // A browser that said no may say yes once the app has been used more, so each table asks again.
  const occasion = computed(() => token.value ?? hasEngine.value);
  effect(() => {
    if (occasion.value && !isPersistent.peek()) askToPersist();
  });
}

function Advice({ onClose }: { onClose(): void }) {
  if (!isApple) {
    return (
      <Sheet title={t("Add to Home Screen")} onClose={onClose}>
        <p>{t("It then opens like any app, and the phone is less likely to erase your nights.")}</p>
        <p>{t("Open the browser's menu, and choose “Add to Home Screen” or “Install”.")}</p>
      </Sheet>
    );
  }
  const footer = <Button onClick={backUp}>{t("Back up everything")}</Button>;
  return (
    <Sheet title={t("Add to Home Screen")} onClose={onClose} footer={footer}>
      <Notice tone="ask">
        {t(
          "Safari erases your nights after a week without a visit. On the Home Screen they are kept.",
        )}
      </Notice>
      <ol class="install-steps">
        <li>{t("Tap the browser's Share button.")}</li>
        <li>{t("Choose “Add to Home Screen”.")}</li>
        <li>{t("Open it from there once, while you have the internet.")}</li>
      </ol>
      <p class="muted">
        {t("It starts empty there. If you have played here already, take a backup along.")}
      </p>
    </Sheet>
  );
}

export async function install(): Promise<void> {
  const chromeOffer = offer.value;
  offer.value = null; // it works once
  if (chromeOffer) await chromeOffer.prompt();
  else prompt((done) => <Advice onClose={() => done()} />);
}
