import "./ui";
import { host } from "@host";
import { render } from "preact";
import { App } from "./app/app";
import { followPlace } from "./app/here";
import { loadLanguage } from "./app/language";
import { startRouter } from "./app/router";
import { keepInStep } from "./table/sync";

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
