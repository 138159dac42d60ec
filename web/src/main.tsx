import "./ui";
import { host } from "@host";
import { render } from "preact";
import { App } from "./app/app";
import { followPlace } from "./state/table";
import { loadLanguage } from "./lib/i18n";
import { startRouter } from "./lib/router";
import { keepInStep } from "./sync/polling";

async function start(root: HTMLElement): Promise<void> {
  host.start();
  startRouter();
  await loadLanguage();
  followPlace();
  keepInStep();
  render(<App />, root);
}

const root = document.getElementById("app");
if (root && document.getElementById("too-old")?.hidden) start(root);
