import { api, latestOnly } from "../api.js";
import { button, choices, fill, h } from "../dom.js";
import { here } from "../here.js";
import { manoBadge, tablePicture } from "../table/picture.js";
import { post } from "../table/sync.js";
import { leaveFor } from "../trail.js";

export const title = "Dice helper";

const FACES = [1, 2, 3, 4, 5, 6];
const roll = () => 1 + Math.floor(Math.random() * 6);

export async function open() {
  const { table, rules } = here;
  const counts = ["winner_rolls", "dealer_rolls"].includes(rules.mano_rule);
  const lastWinner = rules.mano_rule === "winner_rolls" ? table?.last_win?.wins[0].seat : undefined;
  const asked = { seat: table?.mano ?? lastWinner ?? here.mySeat ?? 0, mano_dice: [], wall_dice: [] };
  let answer;
  const [page, latest] = [h(".stack"), latestOnly()];
  const whole = (dice) => (dice[0] && dice[1] ? dice : []);

  function update(change) {
    Object.assign(asked, change);
    const request = { rules: rules.rules, players: here.names, seat: asked.seat, mano_dice: whole(asked.mano_dice), wall_dice: whole(asked.wall_dice) };
    return latest(api("dice", request), (result) => { answer = result; draw(); });
  }

  const dice = (key) => [
    h(".grid", [0, 1].map((die) => h("select", {
      "aria-label": die ? "Second die" : "First die",
      onchange: ({ target }) => update({ [key]: Object.assign([...asked[key]], { [die]: Number(target.value) }) }),
    }, h("option", { value: 0 }, die ? "Second die" : "First die"), FACES.map((face) => h("option", { selected: face === asked[key][die] }, String(face)))))),
    button("Roll for me", () => update({ [key]: [roll(), roll()] })),
  ];

  // Drawn as its owner sees it, so the count runs from the right.
  const wall = () => h("span.wall", { role: "img", "aria-label": `Break at stack ${answer.stack}` },
    Array.from({ length: 18 }, (_, place) => h(`i.${18 - place === answer.stack ? "break" : ""}`)));

  async function tell() {
    const doubles = answer.doubles && !here.table.doubles ? [{ event: "doubles" }] : [];
    await post([{ event: "mano", seat: answer.mano }, ...doubles]);
    leaveFor("#");
  }

  function draw() {
    if (answer.error) return fill(page, h("p.error", answer.error), button("Try again", () => update({})));
    const first = rules.hong_kong ? "Who is the dealer?" : counts ? "Who is mano, or rolls to find one?" : "Who is mano?";
    fill(page,
      h("section.card", h("p", answer.choosing), choices(first, here.seatChoices, asked.seat, (seat) => update({ seat })),
        counts && [h("h3", "The roll for mano, if there is one"), dice("mano_dice")]),
      h("section.card", h("h2", "Break the wall"), dice("wall_dice"), h(".stack", { role: "status" }, answer.says?.map((line) => h("strong", line)))),
      tablePicture((seat) => [seat === answer.mano && manoBadge(), seat === answer.wall && wall()],
        answer.stack && h("strong", `Stack ${answer.stack}`), null, answer.wall),
      table && !table.ended && button("Tell the table", tell, "main"),
      h("section.card", h("h2", "The deal"), h("ol", answer.steps.map((step) => h("li", step)))));
  }

  await update({});
  return page;
}
