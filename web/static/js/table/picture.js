// The table from above. This phone's seat is nearest, and the next to play is on its right.
import { h, own } from "../dom.js";
import { here } from "../here.js";
import { money, signed } from "../money.js";
import { spoken, tile, WINDS } from "../tiles.js";

const SIDES = ["near", "right", "across", "left"];

export const manoBadge = () => h("span.badge", here.rules.hong_kong ? "dealer" : "mano");

export const tablePicture = (inSeat, middle, tapped = null, marked = null) => h(".felt.table",
  here.names.map((name, seat) => h(
    `${tapped ? "button" : "div"}.seat.${SIDES[(seat - (here.mySeat ?? 0) + 4) % 4]}.${seat === marked ? "marked" : ""}`,
    tapped ? { type: "button", onclick: () => tapped(seat) } : {},
    h("strong", own(name)), inSeat(seat))),
  h(".middle", middle));

export function standings(tapped) {
  const { table, rules } = here;
  return tablePicture((seat) => {
    const { balance, markers, flowers, dead, wins } = table.seats[seat];
    return [
      rules.for_money ? signed(balance) : h("span", `Wins: ${wins}`),
      table.target > 0 && h("span.markers", { role: "img", "aria-label": `Markers: ${markers}` },
        table.target > 7 ? `● ${markers}` : "●".repeat(markers) + "○".repeat(Math.max(table.target - markers, 0))),
      rules.hong_kong ? h("small", spoken(WINDS[(seat - table.mano + 4) % 4])) : h("small", `Flowers: ${flowers ?? "?"}`),
      seat === table.mano && manoBadge(),
      dead && h("span.badge", "dead hand"),
    ];
  }, [
    h("small", `Hand ${table.hand}`),
    table.target > 0 && [h("span", "Jai alai"), h("strong", money(table.pot))],
    table.mano === null && h("small", own("Mano: ?")),
    rules.hong_kong && h("strong", `${spoken(table.round_wind)} round`),
    table.game_over && h("span.badge", "four rounds played"),
    table.stakes > 1 && h("span.badge", `stakes × ${table.stakes}`),
    table.doubles && h("span.badge", "doubles"),
    table.joker && h("span.small.row", tile(table.joker, "joker", null, `Joker: ${spoken(table.joker)}`)),
  ], tapped);
}
