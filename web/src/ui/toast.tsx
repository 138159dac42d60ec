import { signal } from "@preact/signals";
import { asRefusal } from "../api/call";
import { type Action, Button } from "./button";

interface Offer {
  label: string;
  run: Action;
}

const shown = signal<{ text: string; offer?: Offer } | null>(null);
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
  toast(asRefusal(error).message);
}

/** An open sheet makes the rest of the page inert, so the topmost sheet draws this itself. */
export function Toast() {
  if (!shown.value) return null;
  const { text, offer } = shown.value;
  function accept(): unknown {
    hideToast();
    return offer?.run();
  }
  return (
    <div class="toast" role="alert">
      <p>{text}</p>
      {offer && (
        <Button kind="link" onClick={accept}>
          {offer.label}
        </Button>
      )}
    </div>
  );
}
