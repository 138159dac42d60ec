// Balances over the night. Lines differ by dash as well as colour.
import { h, own } from "../dom.js";
import { money } from "../money.js";

const COLOURS = ["#a81c22", "#1b3f94", "#11703a", "#8a5a00", "#5b2aa0"];
const DASHES = ["", "9 4", "3 3", "12 3 3 3"];
const pen = (person) => ({ stroke: COLOURS[person % 5], "stroke-dasharray": DASHES[person % 4] });

export function chart(points, names) {
  const [low, high] = [Math.min(0, ...points.flat()), Math.max(1, ...points.flat())];
  const y = (cents) => 158 - (136 * (cents - low)) / (high - low);
  const x = (step) => 10 + (300 * step) / (points.length - 1);
  return [
    h("svg.chart", { viewBox: "0 0 320 180", role: "img", "aria-label": "Balances after each hand" },
      h("line", { x1: 10, x2: 310, y1: y(0), y2: y(0), stroke: "#b9a583" }),
      h("text", { x: 8, y: 15 }, money(high)), h("text", { x: 8, y: 174 }, money(low)),
      names.map((_, person) => h("polyline", { ...pen(person), points: points.map((point, step) => `${x(step)},${y(point[person])}`).join(" ") }))),
    h(".row", names.map((name, person) =>
      h("span", h("svg.key", { "aria-hidden": "true" }, h("line", { x1: 3, x2: 37, y1: 8, y2: 8, ...pen(person) })), " ", own(name)))),
  ];
}
