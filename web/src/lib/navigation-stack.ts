// The screens that Back returns through, and the open sheets that it closes first.
//
// The page changes `trail` at once. The browser's history, which can only be wound back
// asynchronously, is brought into line afterwards. Each of its entries holds the steps up to it.
import { signal } from "@preact/signals";

const SHEET = "sheet"; // the one extra step that open sheets take

export interface OpenSheet {
  close(): void;
}

export const trail = signal<string[]>([]);
export const sheets = signal<OpenSheet[]>([]);
let windingBack = false;

const stepsInBrowser = (): string[] | undefined => history.state?.steps;

function bringBrowserIntoLine(): void {
  if (windingBack) return;
  const wanted = sheets.value.length > 0 ? [...trail.value, SHEET] : trail.value;
  const present = stepsInBrowser() ?? [""];
  let shared = 0;
  while (shared < wanted.length && wanted[shared] === present[shared]) shared += 1;

  const reusable = Math.min(shared + 1, wanted.length); // one entry that differs can be rewritten
  if (present.length > reusable) {
    windingBack = true;
    history.go(reusable - present.length);
    return;
  }
  for (let place = shared; place < wanted.length; place += 1) {
    const state = { steps: wanted.slice(0, place + 1) };
    const address = trail.value[place] ?? trail.value.at(-1);
    if (place < present.length) history.replaceState(state, "", address);
    else history.pushState(state, "", address);
  }
}

/** Waits for the tap's other work: one tap often closes a sheet and opens something else. */
const soon = () => setTimeout(bringBrowserIntoLine);

export function walk(steps: string[]): void {
  trail.value = steps;
  soon();
}

/** Gives the function to call when the sheet has gone. */
export function sheetOpened(sheet: OpenSheet): () => void {
  sheets.value = [...sheets.value, sheet];
  soon();
  return () => {
    sheets.value = sheets.value.filter((other) => other !== sheet);
    soon();
  };
}

function followBrowser(): void {
  if (windingBack) {
    windingBack = false;
    bringBrowserIntoLine();
    return;
  }
  const top = sheets.value.at(-1);
  const known = stepsInBrowser();
  if (top && known?.length === trail.value.length) {
    top.close();
    return;
  }
  // An address that was typed, or a link that was followed, has no steps yet.
  const steps = known ?? [...trail.value, ...(top ? [SHEET] : []), location.hash || "#/"];
  history.replaceState({ steps }, "");
  walk(steps.filter((step) => step !== SHEET));
}

export function startTrail(): void {
  addEventListener("popstate", followBrowser);
  followBrowser();
}
