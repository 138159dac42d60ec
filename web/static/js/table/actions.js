// What a tap on the table can enter.
import { ask, button, choices, closeSheets, field, fill, form, h, own, sheet } from "../dom.js";
import { askForCount } from "../hand/circumstances.js";
import { roleFor } from "../hand/draft.js";
import { camera, readPhoto } from "../hand/photo.js";
import { here } from "../here.js";
import { money } from "../money.js";
import { tiles } from "../tiles.js";
import { sums } from "./entries.js";
import { atTable, post } from "./sync.js";

export const enter = (label, event, more) => button(label, () => { closeSheets(); return post(event); }, "", more);
export const askForSeat = (title, names = here.names) =>
  ask(title, (choose) => h(".grid", names.map((name, seat) => button(own(name), () => choose(seat)))));

const priced = (key) => here.setting(`instant.${key}`)?.words;

async function countGarden(seat, file) {
  const { reading } = await readPhoto(file);
  const garden = reading.tiles.filter((one) => roleFor(one.tile) === "flower" && one.role !== "ignored");
  const unsure = reading.tiles.some((one) => one.doubtful) && "Some tiles were hard to read. Check the count.";
  const count = await ask(`Flowers: ${garden.length}`, (choose) => [
    h(".small", tiles(garden.map((one) => one.tile))),
    [...reading.warnings, unsure].filter(Boolean).map((warning) => h("p.ask", warning)),
    button("That is right", () => choose(garden.length), "main"),
    button("Another number", async () => choose(await askForCount("How many flowers?", 36))),
  ]);
  if (count === undefined) return;
  closeSheets();
  await post({ event: "flowers", seat, count });
}

export function flowerButtons(seat) {
  const { opened, collected, flowers } = here.table.seats[seat];
  const opening = (label, count, key) => priced(key) && enter(label, { event: "opening_flowers", seat, count }, { disabled: opened || flowers > 1 });
  const reached = (key) => {
    const count = here.setting(`instant.${key}_size`)?.value;
    return priced(key) && enter(String(count), { event: "flowers", seat, count }, { disabled: collected.includes(key) });
  };
  const row = (label, buttons) => buttons.some(Boolean) && h(".row.fill.flowers", h("small", label), buttons);
  const rows = [row("At the start", [opening("None", 0, "no_flowers"), opening("One", 1, "one_flower")]), row("Garden reaches", [reached("garden"), reached("big_garden")])];
  return rows.some(Boolean) && h("fieldset", h("legend", `Collect flower money for ${here.names[seat]}`), h(".stack", rows));
}

export function payment(start = {}, names = here.names) {
  return ask("Someone pays someone", (done) => {
    const ends = { from: start.from, to: start.to };
    const pickers = h(".stack");
    const seats = names.map((name, seat) => [seat, own(name)]);
    const draw = () => fill(pickers, [["from", "Who pays?"], ["to", "Who gets it?"]].map(([end, legend]) =>
      choices(legend, seats, ends[end], (seat) => { ends[end] = seat; draw(); })));
    draw();
    return form(async ({ amount, note }) => {
      if (ends.from === undefined || ends.to === undefined) return sheet("Pick who pays and who gets it");
      const event = { event: "pay", ...ends, amount, note };
      await post(start.line ? { event: "correct", line: start.line, entry: event } : event);
      done();
    }, "Enter it", pickers,
    field("How much?", { name: "amount", inputmode: "decimal", required: true, value: start.cents && money(start.cents) }),
    field("What for?", { name: "note", maxlength: 300, value: start.note }));
  });
}

export function seatSheet(seat) {
  const { rules } = here;
  const instant = (event, label) => priced(event) && enter([label, h("small", priced(event))], { event, seat });
  const mishap = (label, event, question) => button(label, async () => {
    closeSheets();
    const { amounts } = await atTable("/preview", { event: { event, seat } });
    if (await ask(question, (answer) => [sums(amounts), button("Yes", () => answer(true), "main")])) await post({ event, seat });
  });
  const garden = flowerButtons(seat);
  sheet(own(here.names[seat]),
    h(".grid", instant("kong", "Kong"), instant("secret", "Secret"), instant("sagasa", "Sagasa"), instant("pick", "The Pick"),
      rules.for_money && rules.bonuses.filter((bonus) => bonus.instant).map(({ name, words }) => enter([own(name), h("small", words)], { event: "bonus", seat, name }))),
    garden, garden && camera("Count the garden from a photo", (file) => countGarden(seat, file)),
    h(".grid", enter(rules.hong_kong ? "Make dealer" : "Make mano", { event: "mano", seat }),
      mishap("Dead hand", "dead_hand", `Is the hand of ${here.names[seat]} dead?`),
      mishap("False Mahjong", "false_win", `Did ${here.names[seat]} call a false Mahjong?`),
      rules.for_money && button("Pays someone", () => { closeSheets(); return payment({ from: seat }); })));
}
