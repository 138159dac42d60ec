// Two or three players claim one discard.
import { api, latestOnly } from "../api.js";
import { button, choices, fill, h, own, toggle } from "../dom.js";
import * as how from "../hand/circumstances.js";
import * as drafts from "../hand/draft.js";
import { handEditor, photoOf, waysIn } from "../hand/editor.js";
import { askForTile, questions, whatMatters } from "../hand/questions.js";
import { banner, layout, prices } from "../hand/verdict.js";
import { here } from "../here.js";
import { amounts, bySeat } from "../money.js";
import { partsOf } from "../table/entries.js";
import { atTable, post } from "../table/sync.js";
import { groups, tile } from "../tiles.js";

export const title = "Tied Mahjong";

const blankTie = () => ({ ...drafts.blankDraft(), discarder: undefined, claims: {} });
const claimants = (tie) => Object.keys(tie.claims).map(Number).filter((seat) => seat !== tie.discarder);

function callOf(tie, facts, claims = tie.claims) {
  return {
    ...how.circumstancesOf(tie, facts),
    discarder: tie.discarder,
    tile: tie.tile,
    claims: claimants(tie).map((seat) => {
      const { flowers, flags, bonuses } = claims[seat];
      return { seat, hand: drafts.notation(claims[seat]), flowers, flags, bonuses };
    }),
  };
}

const rule = (tie, claims) => api("tie", { rules: here.rules.rules, players: here.names, ...here.facts, ...callOf(tie, here.facts, claims) });
const eventOf = (tie) => ({ event: "tie", ...callOf(tie, { ...here.facts, flags: [] }) });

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

export function open() {
  let tie = drafts.loadDraft("tie");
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
    drafts.saveDraft("tie", tie);
    const seats = claimants(tie);
    const ready = tie.tile && tie.discarder !== undefined && seats.length > 1 && seats.every((seat) => drafts.notation(tie.claims[seat]));
    fresh = false;
    draw();
    await latest(ready ? rule(tie) : Promise.resolve(null), async (result, current) => {
      const asked = result?.claims ? await Promise.all(seats.map((seat) => doubts(result, seat))) : [];
      const posting = here.table && result?.winners?.length > 0 &&
        await atTable("/preview", { event: eventOf(tie) }).catch((error) => ({ error: error.message }));
      if (!current()) return;
      [ruling, preview, matters, fresh] = [result, posting, Object.fromEntries(asked), true];
      draw();
    });
  }

  async function pickTile() {
    const name = await askForTile("Which tile was thrown?", here.rules.hong_kong ? "mpsz" : "mps");
    if (name) set({ tile: name });
  }

  function flipClaim(seat) {
    if (tie.claims[seat]) delete tie.claims[seat];
    else tie.claims[seat] = drafts.blankDraft();
    update();
  }

  async function confirm(kongs) {
    await post([...kongs, eventOf(tie)], { seen: tie.seen, draft: drafts.draftKey("tie") });
    location.replace("#");
  }

  function draw() {
    const asked = Object.fromEntries(claimants(tie).map((seat) => [seat, questions(tie.claims[seat], matters[seat] ?? {}, update)]));
    const joker = how.circumstancesOf(tie, here.facts).joker;
    const kongs = how.unpaidKongs(tie, preview, set);
    const blocked = Object.values(asked).some((each) => each.blocked) || (here.rules.jokers && !joker) || kongs.blocked;
    fill(page,
      h("section.card", choices("Who threw the tile?", here.seatChoices, tie.discarder, (discarder) => set({ discarder })),
        h(".row", h("strong", "The tile"), tie.tile ? tile(tie.tile, "", pickTile) : button("Pick the tile", pickTile)),
        h("fieldset", h("legend", "Who calls Mahjong? Pick two or three."), h(".row.fill", here.seatChoices
          .filter(([seat]) => seat !== tie.discarder).map(([seat, name]) => toggle(name, tie.claims[seat], () => flipClaim(seat))))),
        how.jokerQuestion(tie, joker, set), how.winds(tie, set)),
      claimants(tie).map((seat) => {
        const claim = tie.claims[seat];
        const setClaim = (change) => set(change, claim);
        return h("section.stack", { "aria-label": `The hand of ${here.names[seat]}` }, h("h2", `The hand of ${here.names[seat]}`),
          photoOf(claim, update), asked[seat].cards, handEditor(claim, update),
          claim.tiles.length > 0 && h(".card", how.garden(claim, setClaim), how.extras(claim, setClaim, true)), waysIn(claim, update));
      }),
      h(".stack", { role: "status" }, ruling && rulingCards(ruling, preview)), kongs.cards,
      button("Start again", () => { tie = blankTie(); update(); }),
      preview?.amounts && h(".stack.footer", button(blocked ? "Answer the question first" : "Confirm the win", () => confirm(kongs.events), "main", { disabled: blocked || !fresh })));
  }

  update();
  return page;
}
