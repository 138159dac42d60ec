import { button, confirmed, fill, h, link, own } from "../dom.js";
import { beginByHand, beginWithPhoto } from "../hand/begin.js";
import { camera } from "../hand/photo.js";
import { askForTile } from "../hand/questions.js";
import { here } from "../here.js";
import { transfer } from "../money.js";
import { recall, remember } from "../saved.js";
import { enter, flowerButtons, seatSheet } from "../table/actions.js";
import { outcome } from "../table/entries.js";
import { helpers, languageSwitch } from "../table/menu.js";
import { standings } from "../table/picture.js";
import { proposals } from "../table/proposals.js";
import { post } from "../table/sync.js";

export const title = "Our table";

async function pickJoker() {
  const tile = await askForTile("Which tile is the joker?", "mps");
  if (tile) await post({ event: "joker", tile });
}

async function nobodyWon() {
  const seen = here.table.revision;
  if (await confirmed("Did the wall run out?", "Yes, nobody won")) await post({ event: "draw" }, { seen });
}

function lastEntry() {
  const { last, undo } = here.table;
  return h("section.card", { "aria-live": "polite" }, h("strong", last.words), last.note && h("p", own(last.note)),
    last.parts.length > 1 && h("small", last.parts.map((part) => [part.words, ". "])), outcome(last),
    undo && enter(undo.line === last.line ? "Undo" : `Undo: ${undo.words}`, { event: "void", line: undo.line }),
    here.table.just_before.map((entry) => [h("h3", entry.words), entry.moves.map(transfer)]));
}

function inPlay() {
  const { table, rules, mySeat } = here;
  return [
    h("small", rules.for_money && !rules.hong_kong ? "Tap a player for a kong, a secret or flowers." : "Tap a player for more."),
    proposals(),
    table.cash && lastEntry(),
    camera("Mahjong!", beginWithPhoto, "main"),
    mySeat !== null && flowerButtons(mySeat),
    !table.cash && lastEntry(),
    h(".grid", button("Mahjong, no photo", beginByHand), button("Nobody won", nobodyWon),
      rules.jokers && button("Pick the joker", pickJoker),
      rules.doubles && !table.doubles && enter("Doubles on the dice", { event: "doubles" })),
  ];
}

export function open() {
  const page = h(".stack");
  let moreOpen = false;
  const be = (name) => { remember(`me:${here.token}`, name); draw(); };

  function draw() {
    const { table } = here;
    if (here.me === null) {
      return fill(page, h("section.felt", h("h2", "Who are you?"), table.players.map((name) => button(own(name), () => be(name), "large")),
        button("This phone is for everybody", () => be(""))), link("Invite the others", "#/invite"));
    }
    fill(page, standings(!table.ended && seatSheet),
      table.ended ? [link("Settle up", "#/settle", "main"), lastEntry(), enter("Play on", { event: "resume" })] : inPlay(),
      h(".grid", link("History", "#/history"), link(here.rules.for_money ? "Settle up" : "Scores", "#/settle"), link("Invite the others", "#/invite"), helpers()[0]),
      h("details", { open: moreOpen, ontoggle: ({ target }) => { moreOpen = target.open; } }, h("summary", "More"), h(".stack",
        h(".grid", helpers().slice(1), link("Change the rules", "#/house"), link("Seats", "#/seats"), link("Table display", "#/display"),
          here.camera && recall("host") && link("Set up the camera", "#/camera"),
          button("I am someone else", () => be(null)), link("Start page", "/")),
        languageSwitch())));
  }

  here.changed = draw;
  draw();
  return page;
}
