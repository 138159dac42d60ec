// Two or three players claim one discard.
import { api, latestOnly } from "../api.js";
import { button, choices, fill, h, own, toggle } from "../dom.js";
import * as how from "../hand/circumstances.js";
import { confirmation, enterDraft, firstDo, previewOf } from "../hand/confirm.js";
import * as drafts from "../hand/draft.js";
import { handEditor, photoOf, waysIn } from "../hand/editor.js";
import { askForTile, questions, whatMatters } from "../hand/questions.js";
import { banner, layout, prices } from "../hand/verdict.js";
import { here } from "../here.js";
import { amounts, bySeat } from "../money.js";
import { partsOf } from "../table/entries.js";
import { groups, tile } from "../tiles.js";

export const title = "Tied Mahjong";

const blankTie = () => ({ ...drafts.blankDraft(), discarder: undefined, claims: {} });
const claimants = (tie) => Object.keys(tie.claims).map(Number).filter((seat) => seat !== tie.discarder);

function callOf(tie, claims = tie.claims) {
  return {
    ...how.saidOf(tie),
    discarder: tie.discarder,
    tile: tie.tile,
    claims: claimants(tie).map((seat) => {
      const { flowers, bonuses } = claims[seat];
      return { seat, hand: drafts.notation(claims[seat]), flowers, bonuses };
    }),
  };
}

const deadSeats = () => [0, 1, 2, 3].filter((seat) => here.table?.seats[seat].dead);
const rule = (tie, claims) => api("tie", { players: here.names, dead: tie.corrects ? [] : deadSeats(), ...how.asRequest(tie, callOf(tie, claims)) });
const eventOf = (tie) => how.asEvent(tie, { event: "tie", ...callOf(tie) });

function rulingCards(ruling, preview) {
  if (ruling.error) return h("p.error", { role: "alert" }, ruling.error);
  return [
    banner({ mahjong: ruling.winners.length > 0, headline: ruling.headline, reasons: [ruling.why] }),
    ruling.by_turn_order !== null && h("p", `By turn order alone, ${here.names[ruling.by_turn_order]} would win.`),
    h(".sides", ruling.claims.map((claim) => h(`section.card.${claim.wins ? "won" : ""}`,
      h("h2", own(here.names[claim.seat])), h("strong", claim.mahjong ? claim.worth || "Mahjong" : "Thrown out"),
      claim.reasons.map((reason) => h("p", reason)), layout(claim) ?? groups([claim.tiles.concealed]), prices(claim)))),
    preview?.error && h("p.error", preview.error),
    here.rules.for_money && ruling.winners.length > 0 && h("section.card", h("h2", "Who pays"),
      preview?.amounts ? [amounts(preview.amounts), partsOf(preview)] : bySeat(ruling.payments)),
    !preview && ruling.penalties.some(Boolean) && h("section.card", h("h2", "False Mahjong"), bySeat(ruling.penalties)),
  ];
}

export function open(purpose = "tie") {
  let tie = drafts.loadDraft(purpose);
  if (!tie.claims || tie.hand !== here.table?.hand) tie = blankTie();
  let [ruling, preview, matters, fresh] = [null, null, {}, false];
  const [page, latest] = [h(".stack"), latestOnly()];
  const set = (change, draft = tie) => { Object.assign(draft, change); update(); };

  async function doubts(result, seat) {
    const claimOf = (answer) => answer.claims.find((claim) => claim.seat === seat);
    const check = async (copy) => claimOf(await rule(tie, { ...tie.claims, [seat]: copy }));
    return [seat, await whatMatters(tie.claims[seat], claimOf(result), check)];
  }

  async function update() {
    drafts.saveDraft(purpose, tie);
    const seats = claimants(tie);
    const ready = tie.tile && tie.discarder !== undefined && seats.length > 1 && seats.every((seat) => drafts.notation(tie.claims[seat]));
    fresh = false;
    draw();
    await latest(ready ? rule(tie) : Promise.resolve(null), async (result, current) => {
      const asked = result?.claims ? await Promise.all(seats.map((seat) => doubts(result, seat))) : [];
      const posting = here.table && result?.winners?.length > 0 && await previewOf(eventOf(tie));
      if (!current()) return;
      const first = result?.winners?.length > 0 && !ruling?.winners?.length;
      [ruling, preview, matters, fresh] = [result, posting, Object.fromEntries(asked), true];
      draw();
      if (first) scrollTo(0, 0);
    });
  }

  async function pickTile() {
    const name = await askForTile("Which tile was thrown?", here.rules.hong_kong ? "mpsz" : "mps");
    if (name) set({ tile: name });
  }

  function flipClaim(seat) {
    if (tie.claims[seat]) delete tie.claims[seat];
    else tie.claims[seat] = { ...drafts.blankDraft(), winner: seat };
    update();
  }

  // With no true claim the hand goes on, and each call is a false Mahjong of its own.
  function falseCalls(blocked) {
    if (!here.table || tie.corrects || ruling?.winners?.length !== 0) return null;
    const events = ruling.claims.map(({ seat }) => ({ event: "false_win", seat }));
    return button("Enter the false calls and play on", () => enterDraft(purpose, tie, events), "", { disabled: blocked || !fresh });
  }

  function draw() {
    const asked = Object.fromEntries(claimants(tie).map((seat) => [seat, questions(tie.claims[seat], matters[seat] ?? {}, update)]));
    const joker = how.jokerOf(tie);
    const kongs = how.unpaidKongs(tie, preview, set);
    const blocked = Object.values(asked).some((each) => each.blocked) || (here.rules.jokers && !joker) || kongs.blocked;
    fill(page,
      h(".stack", { role: "status" }, ruling && rulingCards(ruling, preview)), falseCalls(blocked), kongs.cards,
      h("section.card", choices("Who threw the tile?", here.seatChoices, tie.discarder, (discarder) => set({ discarder })),
        h(".row", h("strong", "The tile"), tie.tile ? tile(tie.tile, "", pickTile) : button("Pick the tile", pickTile)),
        h("fieldset", h("legend", "Who calls Mahjong? Pick two or three."), h(".row.fill", here.seatChoices
          .filter(([seat]) => seat !== tie.discarder).map(([seat, name]) => toggle(name, tie.claims[seat], () => flipClaim(seat))))),
        how.jokerQuestion(tie, joker, set), how.winds(tie, set), how.extras(how.flagToggles(tie, set, true))),
      claimants(tie).map((seat) => {
        const claim = tie.claims[seat];
        const setClaim = (change) => set(change, claim);
        return h("section.stack", { "aria-label": `The hand of ${here.names[seat]}` }, h("h2", `The hand of ${here.names[seat]}`),
          photoOf(claim, update), asked[seat].cards, handEditor(claim, update),
          claim.tiles.length > 0 && h(".card", how.garden(claim, setClaim), how.extras(how.bonusToggles(claim, setClaim))), waysIn(claim, update));
      }),
      !tie.corrects && button("Start again", () => { tie = blankTie(); update(); }),
      preview?.amounts && (blocked
        ? firstDo("Answer the question first", ".ask")
        : confirmation(preview, fresh, () => enterDraft(purpose, tie, [...kongs.events, eventOf(tie)]))));
  }

  update();
  return page;
}
