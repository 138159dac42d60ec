// One screen from tiles to payout. At a table it ends in one confirmation.
import { api, latestOnly } from "../api.js";
import { button, fill, h } from "../dom.js";
import * as how from "../hand/circumstances.js";
import { confirmation, enterDraft, firstDo, previewOf } from "../hand/confirm.js";
import * as drafts from "../hand/draft.js";
import { addTiles, handEditor, photoOf, waysIn } from "../hand/editor.js";
import { questions, whatMatters } from "../hand/questions.js";
import { advice, banner, layout, prices } from "../hand/verdict.js";
import { here } from "../here.js";
import { amounts, bySeat } from "../money.js";
import { partsOf } from "../table/entries.js";

export const title = "Mahjong?";

function winOf(draft) {
  const known = here.rules.bonuses.map((bonus) => bonus.name);
  return {
    ...(draft.ticks ? { ambitions: draft.ticks } : { hand: drafts.notation(draft) }),
    ...how.saidOf(draft),
    winner: draft.winner,
    discarder: draft.discarder,
    flowers: draft.flowers,
    bonuses: draft.bonuses.filter((name) => draft.corrects || known.includes(name)),
  };
}

const check = (draft) => api("check", how.asRequest(draft, winOf(draft)));
const eventOf = (draft) => how.asEvent(draft, { event: "win", ...winOf(draft) });

export function open(purpose = "win") {
  let draft = drafts.loadDraft(purpose);
  let [answer, matters, preview, fresh] = [null, {}, null, false];
  const page = h(".stack");
  const verdict = h(".stack.pinned", { role: "status" });
  const latest = latestOnly();
  const set = (change) => { Object.assign(draft, change); update(); };

  async function update() {
    drafts.saveDraft(purpose, draft);
    fresh = false;
    const entered = draft.ticks || drafts.notation(draft);
    if (!entered) [answer, matters, preview] = [null, {}, null];
    draw();
    await latest(entered ? check(draft) : Promise.resolve(null), async (checked, current) => {
      const asking = checked && !draft.ticks ? whatMatters(draft, checked, check) : {};
      const posting = here.table && checked?.mahjong && checked.payments && previewOf(eventOf(draft));
      const results = await Promise.all([asking, posting]);
      if (!current()) return;
      [answer, matters, preview, fresh] = [checked, ...results, true];
      draw();
    });
  }

  function flipExposure({ tiles, held }) {
    const meld = drafts.melds(draft).find((each) => String(each.tiles.map((one) => one.tile)) === String(tiles));
    if (held === "exposed") drafts.conceal(draft, meld.id);
    else drafts.lock(draft, tiles, false);
    set({ settled: { ...draft.settled, exposure: true } });
  }

  function footer(blocked, kongs) {
    if (!here.table || !answer?.mahjong) return null;
    const jokerUnknown = here.rules.jokers && !draft.ticks && !how.jokerOf(draft);
    if (draft.winner === null) return firstDo("Say who won", ".who");
    if (draft.discarder === undefined) return firstDo("Say who threw the tile", ".who");
    if (blocked || jokerUnknown || kongs.blocked) return firstDo("Answer the question first", ".ask");
    if (preview?.error) return firstDo("This cannot be entered", ".error");
    return confirmation(preview, fresh, () => enterDraft(purpose, draft, [...kongs.events, eventOf(draft)]));
  }

  function payout() {
    if (preview?.error) return h("p.error", { role: "alert" }, preview.error);
    if (!answer.mahjong || !answer.payments || !here.rules.for_money) return null;
    return h("section.card", h("h2", "Who pays"), preview ? amounts(preview.amounts) : bySeat(answer.payments),
      answer.how.map((line) => h("small", line)), preview && partsOf(preview),
      answer.markers > 0 && h("strong", `Markers earned: ${answer.markers}`));
  }

  function draw() {
    const asked = answer || draft.tiles.length ? questions(draft, matters, update) : { cards: [] };
    const joker = !draft.ticks && how.jokerQuestion(draft, how.jokerOf(draft), set);
    const kongs = how.unpaidKongs(draft, preview, set);
    const who = (answer?.mahjong || answer?.error || here.rules.hong_kong || here.rules.jokers) &&
      h("section.card.who", how.whoWon(draft, draft.names ?? here.names, set), how.winds(draft, set));
    const canFlip = !answer?.layout?.some((each) => each.jokers.length);
    const needsJoker = here.rules.jokers && !draft.ticks && !how.jokerOf(draft) && answer?.mahjong === false;
    const shown = needsJoker ? { headline: "Pick the joker first", reasons: [] }
      : preview?.error ? { headline: "This cannot be entered", reasons: [preview.error] } : answer;
    fill(verdict, answer && banner(shown), answer?.status === 0 && button("Try again", update));
    fill(page, verdict,
      draft.ticks ? how.ticks(draft, set) : photoOf(draft, update),
      asked.cards, kongs.cards, answer && joker,
      answer && [
        here.table && who,
        answer.items?.length > 0 && h("section.card", layout(answer, canFlip && flipExposure), prices(answer), answer.notes.map((note) => h("small", note))),
        !needsJoker && advice(answer),
        !here.table && who,
        payout(),
      ],
      !draft.ticks && handEditor(draft, update),
      answer && h("section.card", how.garden(draft, set), how.extras([...how.flagToggles(draft, set), ...how.bonusToggles(draft, set)])),
      !draft.ticks && waysIn(draft, update),
      h(".grid",
        draft.ticks ? button("Show the tiles instead", () => set({ ticks: null })) : !answer && button("No tiles: tick the ambitions", () => set({ ticks: [] })),
        answer && !draft.corrects && button("Start again", () => { draft = drafts.blankDraft(); update(); })),
      footer(asked.blocked, kongs));
  }

  here.changed = () => page.isConnected && drafts.loadDraft(purpose) === draft && update();
  if (draft.keypad) setTimeout(() => addTiles(draft, update));
  delete draft.keypad;
  update();
  return page;
}
