// The hand as drawn tiles, each one tap from being changed.
import { api } from "../api.js";
import { ask, button, field, fill, form, h, sheet } from "../dom.js";
import { here } from "../here.js";
import { keypad, spoken, tile, tiles } from "../tiles.js";
import * as drafts from "./draft.js";
import { camera, closeUp, gallery, learn, outlinedPhoto, readPhoto } from "./photo.js";

export function correct(draft, one, name) {
  learn(draft, one, name);
  drafts.rename(draft, one, name);
}

async function setsAround(draft, one) {
  if (one.role !== "hand") return [];
  const hand = drafts.inRole(draft, "hand").map((each) => each.tile).join(" ");
  return (await api("sets", { tile: one.tile, hand }).catch(() => ({ sets: [] }))).sets;
}

export async function editTile(draft, one, changed) {
  const sets = await setsAround(draft, one);
  const change = await ask(spoken(one.tile), (choose) => {
    const action = (label, act, style) => button(label, () => choose(act), style);
    const lockAs = (label, names, secret) => action([label, h("span.small", tiles(names))], () => drafts.lock(draft, names, secret), "wordy");
    const become = (name) => choose(() => correct(draft, one, name));
    return [
      one.runners_up && h(".row", closeUp(draft, one), h("span", "Or is it"), h(".tiles", one.runners_up.map((name) => tile(name, "", () => become(name))))),
      h(".grid",
        one.role === "hand" && action("Winning tile", () => drafts.setWinning(draft, one)),
        one.role === "winning" && action("Not the winning tile", () => drafts.setWinning(draft, null)),
        one.role === "meld" && action("Make it concealed", () => drafts.conceal(draft, one.meld)),
        drafts.melds(draft).filter((meld) => meld.tiles.includes(one) && meld.tiles.length === 4 && one.tile !== "back").map(({ id, secret }) =>
          action(secret ? "Exposed kong" : "Secret", () => { draft.secrets = secret ? draft.secrets.filter((other) => other !== id) : [...draft.secrets, id]; })),
        one.role !== "meld" && drafts.melds(draft).filter((meld) => meld.tiles.length === 3 && meld.tiles.every((each) => each.tile === one.tile))
          .map(({ id }) => action("Add it to the pong", () => Object.assign(one, { role: "meld", meld: id }))),
        one.role !== "ignored" && action("Remove", () => drafts.remove(draft, one)),
        one.role === "ignored" && one.tile !== "back" && action("Bring it back", () => drafts.rename(draft, one, one.tile)),
        sets.map((names) => [lockAs("Exposed", names, false), names.length === 4 && lockAs("Secret", names, true)])),
      h("h3", "Change it to"),
      keypad(become),
    ];
  });
  if (change) {
    change();
    changed();
  }
}

export function addTiles(draft, changed) {
  const soFar = h(".felt.small.so-far");
  const draw = () => {
    const own = draft.tiles.filter((one) => one.role !== "ignored");
    const flowers = drafts.inRole(draft, "flower").length;
    fill(soFar, tiles(own.map((one) => one.tile)), h(".row.fill",
      h("strong", { role: "status" }, `Tiles: ${own.length - flowers}`),
      button("Take back", () => update(() => drafts.remove(draft, own.at(-1))), "", { disabled: !own.length }),
      button("Done", () => dialog.close())));
  };
  const update = (change) => { change(); draw(); changed(); };
  const dialog = sheet("Tap the tiles", soFar, keypad((name) => update(() => drafts.add(draft, name))));
  draw();
}

function typeHand(draft, changed) {
  const problem = h(".stack", { role: "alert" });
  const dialog = sheet("Type the hand", form(async ({ hand }) => {
    try {
      drafts.takeTyped(draft, await api("hand", { rules: here.rules.rules, hand }));
      dialog.close();
      changed();
    } catch (error) {
      fill(problem, h("p.error", error.message));
    }
  }, "Use this hand",
  field("Tiles", { name: "hand", value: drafts.notation(draft), autocapitalize: "off", spellcheck: "false" }),
  h("small", "Like [123m] 456m 234p 678p 45s 99s +6s, or 3 balls, east."), problem));
}

export const layoutGuide = () => h("img.guide", {
  src: "/static/layout.svg", alt: "Lay exposed sets and flowers above the concealed tiles, and the winning tile apart.",
});

export function waysIn(draft, changed) {
  const empty = !draft.tiles.length;
  const photographed = async (file) => {
    const { reading, preview } = await readPhoto(file);
    drafts.takeReading(draft, reading, preview);
    changed();
  };
  const gardenPhoto = async (file) => {
    const { reading } = await readPhoto(file);
    drafts.inRole(draft, "flower").forEach((one) => drafts.remove(draft, one));
    const garden = reading.tiles.filter((one) => drafts.roleFor(one.tile) === "flower" && one.role !== "ignored");
    draft.tiles.push(...garden.map((one) => ({ ...one, role: "flower", box: null })));
    Object.assign(draft, { flowers: null, warnings: [...new Set([...draft.warnings, ...reading.warnings])] });
    changed();
  };
  return [
    empty && [camera("Take a photo", photographed, "main"), layoutGuide()],
    h(".grid", !empty && camera("New photo", photographed), gallery(photographed),
      empty ? button("Tap in the tiles", () => addTiles(draft, changed)) : camera("Photo of the garden", gardenPhoto),
      button("Type the hand", () => typeHand(draft, changed))),
  ];
}

export const photoOf = (draft, changed) => outlinedPhoto(draft, (one) => editTile(draft, one, changed));

export function handEditor(draft, changed) {
  const key = (one) => tile(one.tile, `${one.role}.${one.doubtful ? "doubtful" : ""}`,
    () => editTile(draft, one, changed), spoken(one.tile) + (one.doubtful ? ", not sure" : ""));
  const keys = (role) => drafts.inRole(draft, role).map(key);
  const part = (label, content) => content.length > 0 && h(".stack", h("h3", label), h(".tiles", content));
  const melds = drafts.melds(draft);
  const leftOut = keys("ignored");
  return draft.tiles.length > 0 && h("section.felt", { "aria-label": "The hand" },
    melds.length > 0 && h(".groups", melds.map((meld) => part(meld.secret ? "Secret" : "Exposed", meld.tiles.map(key)))),
    part("Concealed tiles", [...keys("hand"), h("button.tile.add", { type: "button", "aria-label": "Add tiles", onclick: () => addTiles(draft, changed) }, "+")]),
    h(".groups", part("Winning tile", keys("winning")), part("Flowers", keys("flower"))),
    h("small", "Tap a tile to change it, expose its set, or make it the winning tile."),
    leftOut.length > 0 && h("details", h("summary", `Left out: ${leftOut.length}`), h(".tiles", leftOut)));
}
