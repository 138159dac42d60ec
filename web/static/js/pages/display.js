// For a tablet or a TV beside the table.
import { fill, h } from "../dom.js";
import { here } from "../here.js";
import { sums, winOf } from "../table/entries.js";
import { standings } from "../table/picture.js";
import { proposals } from "../table/proposals.js";

export const title = "Table display";

export function open() {
  const [live, facts] = [h("img", { alt: "The marked areas of the mat, with tiles outlined", hidden: true }), h(".stack")];
  const next = (shown, wait) => () => {
    live.hidden = !shown;
    setTimeout(() => live.isConnected && load(), wait);
  };
  function load() {
    if (here.camera?.here && !document.hidden) live.src = `/api/tables/${here.token}/live.jpg?at=${Date.now()}`;
    else next(false, 1000)();
  }
  Object.assign(live, { onload: next(true, 300), onerror: next(false, 1500) });
  load();

  const verdict = h(".stack");
  const page = h(".stack", h(".stack", h(".mat", live), verdict), facts);
  here.changed = () => {
    page.classList.toggle("display", Boolean(here.camera?.here));
    const win = here.table.last_win;
    fill(facts, standings(), proposals());
    fill(verdict, win && h("section.card", h("h2", win.words), win.wins.map(winOf), sums(win.amounts)));
  };
  here.changed();
  return page;
}
