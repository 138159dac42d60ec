// The host marks each seat's side of the mat, once. Two taps make an area.
import { api } from "../api.js";
import { button, choices, fill, h, own } from "../dom.js";
import { here } from "../here.js";
import { t } from "../language.js";
import { leaveFor } from "../trail.js";

export const title = "Set up the camera";

export async function open() {
  const page = h(".stack");
  const names = [...here.names.map((name, seat) => [String(seat), name]), ["discards", t("Discards")]];
  let [seen, picture, corner, marking] = [null, null, null, "0"];

  async function look() {
    seen = { ...await api("camera"), ...(seen && { areas: seen.areas }) };
    picture = URL.createObjectURL(await api("camera/frame.jpg"));
    draw();
  }

  function tapped({ offsetX, offsetY, target }) {
    const [x, y] = [offsetX / target.clientWidth, offsetY / target.clientHeight].map((share) => Math.min(Math.max(share, 0), 1));
    if (corner) {
      seen.areas[marking] = [Math.min(x, corner[0]), Math.min(y, corner[1]), Math.max(x, corner[0]), Math.max(y, corner[1])];
      marking = names.find(([area]) => !seen.areas[area])?.[0] ?? marking;
    }
    corner = corner ? null : [x, y];
    draw();
  }

  function outline([x0, y0, x1, y1], name) {
    const area = h(".area", name && h("span.badge", own(name)));
    Object.assign(area.style, { left: `${x0 * 100}%`, top: `${y0 * 100}%`, width: `${(x1 - x0) * 100}%`, height: `${(y1 - y0) * 100}%` });
    return area;
  }

  async function save() {
    await api("camera", { table: here.token, areas: seen.areas });
    leaveFor("#/display");
  }

  function draw() {
    fill(page, seen.warning ? h("p.ask", seen.warning) : h("p", `Tiles are ${seen.tile_width} pixels wide: that is enough.`),
      choices("Tap two opposite corners of the area for", names.map(([area, name]) => [area, own(name)]), marking, (area) => { [marking, corner] = [area, null]; draw(); }),
      h(".mat", h("img", { src: picture, alt: "What the camera sees", onclick: tapped }),
        names.map(([area, name]) => seen.areas[area] && outline(seen.areas[area], name)), corner && outline([...corner, ...corner])),
      h("small", "Leave the racks outside every area. Nothing outside them is read or shown."),
      button("Look again", look), button("Use the camera at this table", save, "main", { disabled: !Object.keys(seen.areas).length }));
  }

  await look();
  return page;
}
