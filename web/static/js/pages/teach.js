import { api } from "../api.js";
import { button, confirmed, field, fill, h, own, toggle } from "../dom.js";
import { camera, gallery, sendPhoto, tileSet } from "../hand/photo.js";
import { t } from "../language.js";
import { remember } from "../saved.js";
import { tiles } from "../tiles.js";

export const title = "Show me your tiles";

export async function open() {
  const [page, results] = [h(".stack"), []];
  let name = await tileSet() || t("Our tiles");

  async function teach(file, place, sure = "") {
    const { answer } = await sendPhoto("tile-sets/lesson", file, { name, sure });
    results[place] = answer.queries.length
      ? h(".ask", answer.queries.map((query) => h("strong", query)), h("p", "Move it and take another photo, or:"),
        button("They are in the right places", () => teach(file, place, "yes")))
      : h("strong.gain", { role: "status" }, `Learnt ${answer.taught.length} tiles.`);
    if (answer.taught.length) remember("tile-set", name.trim());
    await draw();
  }

  async function forget(set) {
    if (await confirmed(`Forget ${set}?`, "Yes")) await api("tile-sets/forget", { name: set });
    await draw();
  }

  async function draw() {
    const [{ sets, lessons }, chosen] = await Promise.all([api("tile-sets"), tileSet()]);
    const choose = (set) => { remember("tile-set", set === chosen ? "" : set); return draw(); };
    fill(page, h("p", "If your tiles are misread, lay out one of each like this and photograph them from above."),
      field("Name of your set", { value: name, maxlength: 40, oninput: ({ target }) => { name = target.value; } }),
      lessons.map((rows, place) => h("section.card", h("h2", `Photo ${place + 1}`), h(".felt.lesson", rows.map((row) => tiles(row))),
        h(".grid", camera("Take a photo", (file) => teach(file, place)), gallery((file) => teach(file, place))), results[place])),
      sets.length > 0 && h("section.card", h("h2", "Sets that the companion knows"), sets.map((set) =>
        h(".row.fill", toggle([own(set.name), h("small", `${set.tiles}/42`)], set.name === chosen, () => choose(set.name)), button("Forget", () => forget(set.name)))),
      h("small", "This phone reads with the ticked set. Your corrections teach it too.")));
  }

  await draw();
  return page;
}
