// A hand being entered. Each tile has a role: hand, meld, winning, flower or ignored.
import { here } from "../here.js";
import { recall, remember } from "../saved.js";
import { byOrder } from "../tiles.js";

export const draftKey = (purpose) => `draft:${here.token}:${purpose}`;

export const blankDraft = () => ({
  tiles: [],
  secrets: [],
  warnings: [],
  photo: null,
  flowers: null,
  flags: [],
  bonuses: [],
  ticks: null,
  settled: {}, // questions that the player has answered
  winner: here.mySeat,
  // At a table money moves, so somebody must say; alone, bunot is shown until they do.
  discarder: here.table ? undefined : null,
  seen: here.table?.revision,
  hand: here.table?.hand,
});

export const loadDraft = (purpose) => recall(draftKey(purpose)) ?? blankDraft();
export const saveDraft = (purpose, draft) => remember(draftKey(purpose), draft);

export const inRole = (draft, role) => draft.tiles.filter((one) => one.role === role).sort((a, b) => byOrder(a.tile, b.tile));
export const roleFor = (name) => ((here.rules.hong_kong ? "f" : "fz").includes(name[1]) ? "flower" : "hand");

export function melds(draft) {
  const tiles = inRole(draft, "meld");
  return [...new Set(tiles.map((one) => one.meld))].map((id) => ({
    id, secret: draft.secrets.includes(id), tiles: tiles.filter((one) => one.meld === id),
  }));
}

const written = (tiles) => tiles.map((one) => one.tile).join("");

export function notation(draft) {
  const named = melds(draft).filter((meld) => meld.tiles[0].tile !== "back");
  return [
    ...named.map((meld) => (meld.secret ? `(${written(meld.tiles)})` : `[${written(meld.tiles)}]`)),
    written(inRole(draft, "hand")),
    ...inRole(draft, "winning").map((one) => `+${one.tile}`),
    written(inRole(draft, "flower")),
  ].filter(Boolean).join(" ");
}

export function add(draft, name, role = roleFor(name)) {
  draft.tiles.push({ tile: name, role });
  if (role === "flower") draft.flowers = null;
}

export function rename(draft, one, name) {
  const secret = one.role === "meld" && draft.secrets.includes(one.meld);
  for (const each of secret ? draft.tiles.filter((other) => other.role === "meld" && other.meld === one.meld) : [one]) {
    const stays = roleFor(name) === "hand" && ["meld", "winning"].includes(each.role);
    Object.assign(each, { tile: name, doubtful: false, role: stays ? each.role : roleFor(name) });
  }
}

export function conceal(draft, id) {
  for (const one of inRole(draft, "meld").filter((each) => each.meld === id)) one.role = one.tile === "back" ? "ignored" : "hand";
}

export function remove(draft, one) {
  if (one.role === "meld") conceal(draft, one.meld);
  if (one.box) Object.assign(one, { role: "ignored", doubtful: false });
  else draft.tiles.splice(draft.tiles.indexOf(one), 1);
}

// Locks concealed tiles into a set. The winning tile is taken only if no other copy is held.
export function lock(draft, names, secret) {
  const id = Math.max(-1, ...draft.tiles.map((one) => one.meld ?? -1)) + 1;
  for (const name of names) {
    const one = [...inRole(draft, "hand"), ...inRole(draft, "winning")].find((each) => each.tile === name);
    if (one) Object.assign(one, { role: "meld", meld: id });
  }
  draft.secrets = [...draft.secrets.filter((other) => other !== id), ...(secret ? [id] : [])];
}

export function setWinning(draft, chosen) {
  for (const one of inRole(draft, "winning")) one.role = "hand";
  if (chosen) chosen.role = "winning";
}

export function takeReading(draft, reading, photo = null) {
  const tiles = reading.tiles.map((one) => ({ ...one, box: photo && one.box }));
  Object.assign(draft, { tiles, photo, size: reading.size, warnings: reading.warnings });
  Object.assign(draft, { secrets: [], flowers: null, ticks: null, settled: {}, suggested: true, sample: false });
  for (const { id, tiles: four } of melds(draft).filter((meld) => meld.tiles.some((one) => one.tile === "back"))) {
    draft.secrets.push(id);
    const face = four.find((one) => one.tile !== "back");
    for (const one of four) Object.assign(one, { tile: face?.tile ?? "back", doubtful: one.tile !== "back" && one.doubtful });
  }
  return draft;
}

export function takeTyped(draft, { concealed, melds: sets, winning, garden }) {
  takeReading(draft, { tiles: [], warnings: [] }).suggested = false;
  for (const set of sets) {
    set.tiles.forEach((name) => add(draft, name, "hand"));
    lock(draft, set.tiles, set.secret);
  }
  [...concealed, ...garden].forEach((name) => add(draft, name));
  if (winning) add(draft, winning, "winning");
  return draft;
}
