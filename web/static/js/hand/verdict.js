// An engine's answer, drawn: the verdict, the sets, the prices and the advice.
import { h } from "../dom.js";
import { spoken, tile, tiles } from "../tiles.js";

export const banner = (answer) => h(`.verdict.${answer.mahjong ? "won" : ""}`,
  h(".spread", h("h2", answer.error ? "Check the tiles" : answer.headline), h("strong", answer.worth)),
  [answer.error ?? answer.reasons].flat().map((reason) => h("p", reason)));

// With `tapped`, each set of three is a button that exposes or conceals it.
export function layout(answer, tapped = null) {
  const isPair = (set) => set.tiles.length === 2;
  const onePair = answer.layout?.filter(isPair).length === 1;
  return answer.layout && h(".groups.small", answer.layout.map((set) => {
    const faces = h("span.tiles", set.tiles.map((name, place) => set.jokers.includes(place)
      ? tile(name, "joker", null, `Joker as ${spoken(name)}`)
      : tile(name)));
    const label = h("small", isPair(set) ? (onePair && answer.layout.length === 6 ? "the back" : "pair") : set.held);
    return tapped && set.tiles.length === 3
      ? h("button.set", { type: "button", onclick: () => tapped(set) }, faces, label)
      : h(".set", faces, label);
  }));
}

export const prices = (answer) => [
  answer.items?.map((item) => h(".spread", h("span", item.name, item.customary && [" ", h("small", "(customary)")]), h("strong", item.price))),
  answer.layout?.some((set) => set.jokers.length) && h("small", "J marks a joker, drawn as the tile that it stands for."),
];

export function advice({ advice: tips, waits }) {
  if (!tips) return null;
  const row = (label, names, style) => names.length > 0 && [h("h3", label), tiles(names, style)];
  return h("section.card",
    waits?.length ? row("Waiting on", waits) : h("h2", tips.off === 1 ? "One tile off" : `${tips.off} tiles off`),
    tips.discards.map(({ tile: thrown, waits: then }) => h(".row.small", h("span", "Discard"), tile(thrown), h("span", "to wait on"), tiles(then))),
    h("h3", "The nearest reading"),
    h(".groups.small", tips.groups.map((names) => tiles(names))),
    tips.jokers > 0 && h("p", `Jokers to fill in: ${tips.jokers}`),
    h(".stack.small", row("Loose tiles", tips.loose, "loose"), !waits?.length && row("These would help", tips.helps)));
}
