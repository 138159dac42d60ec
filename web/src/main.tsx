// Starts the page. In a browser that is too old, it leaves the notice that says so in view.
import "./ui"; // first, so that a screen's styles come after the shared ones
import { platform } from "@platform";
import { render } from "preact";
import { App } from "./app/app";
import { convertEarlierDrafts } from "./legacy/convert-drafts";
import { convertRulesSetAside } from "./legacy/rules-set-aside";
import { loadLanguage } from "./lib/i18n";
import { setPlatform } from "./lib/platform";
import { startRouter } from "./lib/router";
import { keepOwnRulesDescribed } from "./state/rules";
import { startPolling } from "./sync/polling";
import { ignoreSecondTaps } from "./ui/double-tap";

async function start(root: HTMLElement): Promise<void> {
  setPlatform(platform);
  convertRulesSetAside();
  platform.start();
  startRouter();
  ignoreSecondTaps();
  await loadLanguage();
  keepOwnRulesDescribed();
  convertEarlierDrafts();
  startPolling();
  render(<App />, root);
}

const root = document.getElementById("app");
if (root && document.getElementById("too-old")?.hidden) start(root);
