// The ways into the Mahjong screen from another page.
import { send } from "../api.js";
import { toast } from "../dom.js";
import { here } from "../here.js";
import { blankDraft, loadDraft, saveDraft, takeReading } from "./draft.js";
import { readPhoto } from "./photo.js";

export function beginWith(draft, purpose = "win") {
  saveDraft(purpose, draft);
  location.hash = `/mahjong/${purpose}`;
}

export async function beginWithPhoto(file, sample = false) {
  const draft = blankDraft();
  const { reading, preview } = await readPhoto(file);
  beginWith({ ...takeReading(draft, reading, preview), sample });
}

export async function beginWithSample() {
  await beginWithPhoto(await send("/sample.jpg"), true);
  if (here.rules.hong_kong) toast("The sample is a Filipino hand, with 17 tiles.");
}

export const beginWithKeypad = () => beginWith({ ...blankDraft(), keypad: true });

// A draft from a hand that has since ended is not this hand's.
export const beginByHand = () => beginWith(loadDraft("win").hand === here.table?.hand ? loadDraft("win") : blankDraft());
