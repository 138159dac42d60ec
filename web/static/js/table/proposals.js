// What the live camera has seen. Nothing moves until a person taps.
import { button, h, own } from "../dom.js";
import { beginWith } from "../hand/begin.js";
import { blankDraft, saveDraft, takeReading } from "../hand/draft.js";
import { here } from "../here.js";
import { enter } from "./actions.js";

const draftOf = ({ seat, reading }) => ({ ...takeReading(blankDraft(), structuredClone(reading)), winner: seat });

function beginTie(hands) {
  saveDraft("tie", { ...blankDraft(), discarder: undefined, claims: Object.fromEntries(hands.map((hand) => [hand.seat, draftOf(hand)])) });
  location.hash = "/tie";
}

export function proposals() {
  if (!here.camera?.here) return null;
  const { trouble, gardens, hands } = here.camera;
  return [
    trouble && h("p.ask", trouble),
    hands.length > 1 && h(".ask", h("strong", "More than one hand is laid down."), button("Tied Mahjong", () => beginTie(hands.slice(0, 3)))),
    hands.map((hand) => h(".ask", h("strong", `${here.names[hand.seat]} laid down a hand.`), button("Check it", () => beginWith(draftOf(hand))))),
    gardens.filter((garden) => garden.collect).map(({ seat, count }) =>
      h(".ask", h("strong", own(here.names[seat]), ": ", `${count} flowers: collect?`), enter("Collect", { event: "flowers", seat, count }))),
    gardens.some((garden) => garden.count) && h(".row", h("small", "Flowers that the camera sees:"),
      gardens.map(({ seat, count }) => h("small", own(here.names[seat]), ` ${count}`))),
  ];
}
