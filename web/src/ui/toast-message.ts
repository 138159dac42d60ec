// The short message that is showing, if any. toast.tsx draws it.
import { signal } from "@preact/signals";
import { asApiError } from "../api/call";

interface Offer {
  label: string;
  run: () => unknown;
}

export const shown = signal<{ text: string; offer?: Offer } | null>(null);
let timer: ReturnType<typeof setTimeout> | undefined;

/** A few words that leave by themselves, after long enough to read them. */
export function toast(text: string, offer?: Offer): void {
  shown.value = { text, offer };
  clearTimeout(timer);
  timer = setTimeout(hideToast, (offer ? 6000 : 2500) + 60 * text.length);
}

export function hideToast(): void {
  shown.value = null;
}

export function toastError(error: unknown): void {
  toast(asApiError(error).message);
}
