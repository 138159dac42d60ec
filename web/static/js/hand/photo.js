// Takes a photo, sends it to be read, and shows it with the tiles outlined.
import { api, Refusal } from "../api.js";
import { filePicker, h, toast, fill } from "../dom.js";
import { here } from "../here.js";
import { recall } from "../saved.js";

const UPLOAD_SIDE = 2400;
let lastUpload = null;

export const camera = (label, picked, style) => filePicker(label, { accept: "image/*", capture: "environment" }, picked, style);
export const gallery = (picked) => filePicker("Choose a photo", { accept: "image/*" }, picked);

async function drawn(file, side) {
  const image = Object.assign(new Image(), { src: URL.createObjectURL(file) });
  try {
    await image.decode();
  } catch {
    return null; // not a picture that this browser knows; the laptop will say what it is
  } finally {
    URL.revokeObjectURL(image.src);
  }
  const scale = Math.min(1, side / Math.max(image.width, image.height));
  const canvas = h("canvas", { width: Math.round(image.width * scale) || 1, height: Math.round(image.height * scale) || 1 });
  const pen = Object.assign(canvas.getContext("2d"), { imageSmoothingQuality: "high", fillStyle: "gray" });
  pen.fillRect(0, 0, canvas.width, canvas.height);
  pen.drawImage(image, 0, 0, canvas.width, canvas.height);
  return canvas;
}

async function shrunk(file) {
  const canvas = await drawn(file, UPLOAD_SIDE);
  return canvas ? new Promise((done) => canvas.toBlob(done, "image/jpeg", 0.92)) : file;
}

function asForm(photo, fields) {
  const form = new FormData();
  form.append("photo", photo, "photo.jpg");
  Object.entries(fields).forEach(([name, value]) => form.append(name, value));
  return form;
}

export async function sendPhoto(path, file, fields) {
  toast("Reading the tiles…");
  try {
    const blob = await shrunk(file);
    return { blob, answer: await api(path, asForm(blob, fields), 60) };
  } finally {
    fill(document.getElementById("toast"));
  }
}

// The set that this phone chose, or else the one taught last.
export async function tileSet() {
  const names = (await api("tile-sets")).sets.map((set) => set.name);
  const chosen = recall("tile-set");
  return chosen === "" || names.includes(chosen) ? chosen : names[0] ?? "";
}

export async function readPhoto(file) {
  const set = await tileSet();
  const { blob, answer } = await sendPhoto("read", file, { rules: here.rules.rules.preset, tile_set: set });
  if (!answer.tiles.some((one) => one.role !== "ignored")) throw new Refusal(answer.warnings.join(" "), 200);
  const preview = (await drawn(blob, 1100))?.toDataURL("image/jpeg", 0.75) ?? null;
  lastUpload = { blob, set, preview };
  return { reading: answer, preview };
}

// A likely misreading teaches the family's set. Any other change may be only a "what if".
export function learn(draft, one, name) {
  const likely = one.doubtful || (one.runners_up?.includes(name) && name !== one.tile);
  if (!likely || !one.box || !lastUpload?.set || lastUpload.preview !== draft.photo || draft.sample) return;
  const fields = { name: lastUpload.set, box: one.box.join(","), tile: name };
  api("tile-sets/correction", asForm(lastUpload.blob, fields)).catch((error) => toast(error.message));
}

const rectangle = ([x, y, right, bottom]) => ({ x, y, width: right - x, height: bottom - y });

export const outlinedPhoto = (draft, tapped) => draft.photo && h(".photo",
  h("img", { src: draft.photo, alt: "Your photo, with each tile outlined" }),
  h("svg", { viewBox: `0 0 ${draft.size.join(" ")}`, preserveAspectRatio: "none", "aria-hidden": "true" },
    draft.tiles.filter((one) => one.box).map((one) =>
      h(`rect.${one.role}.${one.doubtful ? "doubtful" : ""}`, { ...rectangle(one.box), rx: 4, onclick: () => tapped(one) }))));

export const closeUp = (draft, one) => draft.photo && one.box && h("svg.closeup",
  { viewBox: Object.values(rectangle(one.box)).join(" "), role: "img", "aria-label": "The tile in the photo" },
  h("image", { href: draft.photo, width: draft.size[0], height: draft.size[1], preserveAspectRatio: "none" }));
