// The end of a win or a tie at a table: what it comes to, and the one tap that enters it.
import { button, h } from "../dom.js";
import { sums } from "../table/entries.js";
import { atTable, post } from "../table/sync.js";
import { leaveFor } from "../trail.js";
import { draftKey } from "./draft.js";

export const previewOf = (event) => atTable("/preview", { event }).catch((error) => ({ error: error.message }));

export async function enterDraft(purpose, draft, events) {
  if (await post(events, { seen: draft.seen, draft: draftKey(purpose) })) leaveFor("#");
}

// Stands in for the confirmation, and scrolls to what is still wanted.
export const firstDo = (words, selector) => h(".stack.footer",
  button(words, () => document.querySelector(selector).scrollIntoView({ block: "center" }), "next"));

export const confirmation = (preview, fresh, confirm) => h(".stack.footer",
  preview?.amounts?.length > 0 && h(".card", sums(preview.amounts)),
  button("Confirm the win", confirm, "main", { disabled: !fresh }));
