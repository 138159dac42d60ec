import { ask, field, fill, form, h, own } from "../dom.js";
import { here } from "../here.js";
import { enter } from "../table/actions.js";
import { manoBadge, tablePicture } from "../table/picture.js";
import { post } from "../table/sync.js";

export const title = "Seats";

function change(seat) {
  const resting = here.table.players.filter((name) => !here.names.includes(name));
  return ask(own(here.names[seat]), (done) => [
    h("h3", "Swap seats with"),
    h(".grid", here.seatChoices.filter(([other]) => other !== seat).map(([other, name]) => enter(name, { event: "swap", seat, other }))),
    h("h3", "Or give the seat to"),
    h(".grid", resting.map((name) => enter(own(name), { event: "sit", seat, name }))),
    form(async ({ name }) => { await post({ event: "sit", seat, name }); done(); }, "Sit down", field("Someone new", { name: "name", required: true, maxlength: 40 })),
  ]);
}

export function open() {
  const page = h(".stack");
  here.changed = () => fill(page, h("p", "Tap a player to swap seats, or to let someone else play."),
    tablePicture((seat) => seat === here.table.mano && manoBadge(), null, change),
    h("small", "Money stays with the person. Markers and the ante stay with the seat."));
  here.changed();
  return page;
}
