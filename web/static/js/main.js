// Shows the page that the address names. Each page is a module, loaded when it is first needed.
import { noAnswer } from "./api.js";
import { button, closeSheets, fill, h, link } from "./dom.js";
import { here, useRules } from "./here.js";
import { loadLanguage } from "./language.js";
import { recall, remember } from "./saved.js";
import { keepInStep, refresh } from "./table/sync.js";
import { arrived, goBack } from "./trail.js";

const ANYWHERE = ["mahjong", "tie", "claim", "dice", "sheet", "house", "teach"];
const PAGES = here.token
  ? ["table", ...ANYWHERE, "history", "settle", "invite", "seats", "camera", "display"]
  : ["home", ...ANYWHERE, "start", "host"];

let visits = 0;

function frame(title, back) {
  const heading = h("h1", { tabindex: -1 }, title);
  fill(document.getElementById("top"), back && button("‹ Back", goBack), heading);
  document.title = heading.textContent;
  heading.focus({ preventScroll: true });
}

function failed(error) {
  if (!error.expected) console.error(error);
  frame("Mahjong Table Companion", visits > 1);
  fill(document.getElementById("page"), h("p.error", { role: "alert" }, error.message),
    button("Try again", () => location.reload(), "main"), link("Start page", "/"));
}

async function show() {
  const visit = ++visits;
  const [asked, argument] = location.hash.replace(/^#\/?/, "").split("/");
  const name = PAGES.includes(asked) ? asked : PAGES[0];
  arrived();
  closeSheets();
  here.changed = () => {};
  const page = await import(`./pages/${name}.js`).catch(() => { throw noAnswer(); });
  const content = await page.open(argument);
  if (visit !== visits) return;
  frame(page.title, name !== PAGES[0]);
  document.getElementById("page").replaceChildren(content);
  scrollTo(0, 0);
}

async function start() {
  const host = /^\/host\/(\w+)/.exec(location.pathname);
  if (host) {
    remember("host", host[1]);
    history.replaceState(null, "", "/#/host");
  }
  await loadLanguage();
  if (here.token) {
    await refresh();
    remember("table", { token: here.token, names: here.names });
    keepInStep();
  } else {
    await useRules(recall("rules", "handbook")).catch(() => useRules("handbook"));
  }
  addEventListener("hashchange", () => show().catch(failed));
  await show();
}

start().catch(failed);
