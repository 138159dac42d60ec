import { button, h, link, own } from "../dom.js";
import { beginWithKeypad, beginWithPhoto, beginWithSample } from "../hand/begin.js";
import { layoutGuide } from "../hand/editor.js";
import { camera, gallery } from "../hand/photo.js";
import { here } from "../here.js";
import { recall } from "../saved.js";
import { helpers, languageSwitch } from "../table/menu.js";

export const title = "Mahjong Table Companion";

export function open() {
  const table = recall("table");
  return h(".stack",
    table && link([h("span", "Back to your table"), h("small", own(table.names.join(", ")))], `/t/${table.token}`, "wordy"),
    h("section.felt", h("h2", "Is it Mahjong?"), layoutGuide(), camera("Take a photo", beginWithPhoto, "main"),
      h(".grid", gallery(beginWithPhoto), button("Tap in the tiles", beginWithKeypad)), button("Try a sample", beginWithSample)),
    h("section.card", h("h2", "Playing tonight?"), h("p", "Keep the whole night's money, on everyone's phone."), link("Start a table", "#/start", "main")),
    link([h("span", "Change the rules"), h("small", own(here.rules.name))], "#/house", "wordy"),
    h(".grid", helpers(), recall("host") && link("All tables", "#/host")),
    languageSwitch());
}
