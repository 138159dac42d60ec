import { h } from "./dom.js";

const SUITS = { m: "Characters", p: "Balls", s: "Sticks" };
const HONOURS = ["East", "South", "West", "North", "White Dragon", "Green Dragon", "Red Dragon"];
const SIZES = { m: 9, p: 9, s: 9, z: 7, f: 8 };
export const WINDS = ["1z", "2z", "3z", "4z"];

export function spoken(tile) {
  const [number, suit] = [Number(tile[0]), tile[1]];
  if (tile === "back") return "Face down";
  if (suit === "f") return number <= 4 ? `Flower ${number}` : `Season ${number - 4}`;
  return suit === "z" ? HONOURS[number - 1] : `${number} ${SUITS[suit]}`;
}

export const byOrder = (a, b) => "mpszf".indexOf(a[1]) - "mpszf".indexOf(b[1]) || a[0] - b[0];

export function tile(name, style = "", onclick = null, label = spoken(name)) {
  const face = name !== "back" && h("svg", { "aria-hidden": "true" }, h("use", { href: `/static/tiles.svg#t${name}` }));
  const attributes = onclick ? { type: "button", onclick } : { role: "img" };
  return h(`${onclick ? "button" : "span"}.tile.${style}.${face ? "" : "back"}`, { ...attributes, "aria-label": label }, face);
}

export const tiles = (names, style = "") => h("span.tiles", names.map((name) => tile(name, style)));
export const groups = (many) => h(".groups.small", many.map((names) => tiles(names)));

export const keypad = (pick, suits = "mpszf") => h(".keypad", [...suits].map((suit) =>
  h(".tiles", Array.from({ length: SIZES[suit] }, (_, index) => `${index + 1}${suit}`).map((name) => tile(name, "", () => pick(name))))));
