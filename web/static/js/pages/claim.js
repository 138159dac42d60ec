import { api, latestOnly } from "../api.js";
import { button, choices, fill, h, link } from "../dom.js";
import { banner } from "../hand/verdict.js";
import { here } from "../here.js";

export const title = "Who gets this discard?";

const CALLS = [["chow", "Chow"], ["pong", "Pong"], ["kong", "Kong"], ["pair", "Pair"], ["mahjong", "Mahjong"]];

export function open() {
  let [discarder, calls, answer] = [undefined, {}, null];
  const [page, latest] = [h(".stack"), latestOnly()];

  function update() {
    delete calls[discarder];
    draw();
    const made = Object.entries(calls).filter(([, call]) => call).map(([seat, call]) => ({ seat: Number(seat), call }));
    return latest(api("claim", { rules: here.rules.rules, players: here.names, discarder, calls: made }), (result) => { answer = result; draw(); });
  }

  function draw() {
    fill(page,
      h(".stack.pinned", { role: "status" }, answer && (answer.error ? h("p.error", answer.error) : banner({ headline: answer.headline, reasons: [answer.why, answer.then] }))),
      h("section.card", choices("Who threw the tile?", here.seatChoices, discarder, (seat) => { discarder = seat; return update(); })),
      discarder !== undefined && [1, 2, 3].map((step) => (discarder + step) % 4).map((seat) => h("section.card",
        choices(`Call by ${here.names[seat]}`, CALLS, calls[seat], (call) => { calls[seat] = calls[seat] === call ? null : call; return update(); }),
        answer?.refused?.filter((refusal) => refusal.seat === seat).map(({ why }) => h("p.error", why)))),
      Object.values(calls).filter((call) => call === "mahjong").length > 1 && link("Tied Mahjong", "#/tie", "main"),
      discarder !== undefined && button("Start again", () => { calls = {}; return update(); }));
  }

  draw();
  return page;
}
