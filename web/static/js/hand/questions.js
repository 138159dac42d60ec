// What the photo left open. A question that could change the verdict holds back the money.
import { ask, button, h } from "../dom.js";
import { here } from "../here.js";
import { groups, keypad, spoken, tile } from "../tiles.js";
import * as drafts from "./draft.js";
import { correct, editTile } from "./editor.js";
import { closeUp } from "./photo.js";

const MOST_TRIED = 4;
const differs = (a, b) => a.mahjong !== b.mahjong || a.value !== b.value || a.markers !== b.markers || String(a.payments) !== String(b.payments);
const doubtful = (draft) => draft.tiles.filter((one) => one.doubtful && one.role !== "ignored");
const exposedSets = (draft) => drafts.melds(draft).filter((meld) => meld.tiles.length === 3);
const kinds = (draft) => [...new Set(drafts.inRole(draft, "hand").map((one) => one.tile))];
const winOn = (draft, name) => drafts.setWinning(draft, drafts.inRole(draft, "hand").find((one) => one.tile === name));
const concealAll = (draft) => exposedSets(draft).forEach((meld) => drafts.conceal(draft, meld.id));

// Asks the engine, through `check`, what each other reading would come to.
export async function whatMatters(draft, answer, check) {
  const otherwise = async (change) => {
    const copy = structuredClone({ ...draft, photo: null });
    change(copy);
    return differs(answer, await check(copy).catch(() => ({})));
  };
  const changesIt = async (one, place) => place >= MOST_TRIED || (await Promise.all([
    otherwise((copy) => drafts.remove(copy, copy.tiles[draft.tiles.indexOf(one)])),
    otherwise((copy) => drafts.rename(copy, copy.tiles[draft.tiles.indexOf(one)], one.runners_up[0])),
  ])).includes(true);
  const unsure = doubtful(draft);
  const deciding = await Promise.all(unsure.map(changesIt));
  const open = draft.suggested && !draft.settled.exposure;
  const asWinning = (name) => otherwise((copy) => winOn(copy, name));
  const askWinning = answer.mahjong && !("seat" in answer) && !draft.settled.winning && !drafts.inRole(draft, "winning").length;
  return {
    winning: askWinning && (await Promise.all(kinds(draft).map(asWinning))).includes(true),
    tiles: unsure.filter((_, place) => deciding[place]),
    exposed: open && exposedSets(draft).length > 0 && await otherwise(concealAll),
    concealed: open && Boolean(answer.items?.some((item) => item.id === "concealed" && item.price)),
  };
}

export const askForTile = (title, suits) => ask(title, (choose) => keypad(choose, suits));

export function questions(draft, matters, changed) {
  const list = [];
  const reply = (label, change) => button(label, async () => { await change(); changed(); });
  const settle = (name) => () => { draft.settled[name] = true; };
  const put = (blocks, ...content) => list.push({ blocks, card: h(".ask", content) });

  const bare = here.setting("instant.win_without_flowers")?.words;
  const uncounted = draft.flowers === null && !drafts.inRole(draft, "flower").length && !draft.settled.bare;
  if (bare && uncounted && !draft.corrects && here.table?.seats[draft.winner]?.flowers === 0) {
    put(true, h("strong", "Still no flowers?"), h(".grid", reply("Yes, none", () => { draft.flowers = 0; }), reply("No, some came", settle("bare"))));
  }
  const asked = () => ({ cards: list.map(({ card }) => card), blocked: list.some(({ blocks }) => blocks) });
  if (draft.ticks) return asked();

  if (draft.warnings.length && !draft.settled.warnings) {
    put(true, draft.warnings.map((warning) => h("strong", warning)), reply("The tiles below are right", settle("warnings")));
  }
  for (const meld of drafts.melds(draft).filter((each) => each.tiles[0].tile === "back")) {
    put(true, h("strong", "Four tiles lie face down: which tile is the secret?"), h(".grid",
      reply("Pick the tile", async () => {
        const name = await askForTile("Which tile is the secret?", here.rules.hong_kong ? "mpsz" : "mps");
        if (name) drafts.rename(draft, meld.tiles[0], name);
      }),
      reply("It is not mine", () => drafts.conceal(draft, meld.id))));
  }
  for (const one of doubtful(draft).filter((each) => each.tile !== "back")) {
    const deciding = matters.tiles?.includes(one) ?? true;
    const choose = (name) => tile(name, "", () => { correct(draft, one, name); changed(); });
    put(deciding, h("strong", `Is this ${spoken(one.tile)}?`), deciding && h("p", "This tile could change the verdict."),
      h(".row", closeUp(draft, one), h(".tiles", [one.tile, ...one.runners_up].map(choose))),
      h(".grid", reply("Yes", () => correct(draft, one, one.tile)), button("Something else", () => editTile(draft, one, changed))));
  }
  if (matters.exposed) {
    put(true, h("strong", "Was this taken from a discard?"), groups(exposedSets(draft).map((meld) => meld.tiles.map((one) => one.tile))),
      h(".grid", reply("Yes, exposed", settle("exposure")), reply("No, concealed", () => { concealAll(draft); settle("exposure")(); })));
  } else if (matters.concealed) {
    put(true, h("strong", "Was every set concealed?"), h("p", "If not, tap the exposed set below."), h(".grid", reply("Yes, all concealed", settle("exposure")),
      button("No", ({ target }) => (target.closest(".stack").querySelector("button.set, .felt")).scrollIntoView({ block: "center" }))));
  }
  if (matters.winning) {
    const pick = (name) => tile(name, "", () => { winOn(draft, name); changed(); });
    put(true, h("strong", "Which tile won? It can change the verdict."), h(".tiles", kinds(draft).map(pick)), reply("Nobody remembers", settle("winning")));
  }
  const garden = drafts.inRole(draft, "flower");
  if (here.rules.hong_kong && garden.some((one) => one.runners_up) && !draft.settled.flowers) {
    put(true, h("strong", "A flower's number pays here. Are these right?"), h(".tiles", garden.map((one) => tile(one.tile, "", () => editTile(draft, one, changed)))),
      h("p", "If not, tap the wrong one."), reply("Yes, those flowers", settle("flowers")));
  }
  return asked();
}
