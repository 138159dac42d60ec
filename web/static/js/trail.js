// The browser's history: Back closes an open sheet first, and never leaves for another site early.
//
// A sheet takes a step of its own. The step outlives the sheet, because taking it back would race
// with whatever the same tap opens next. Back passes over a step whose sheet is gone.
const openSheets = () => [...document.querySelectorAll("dialog[open]")];
const stepHere = () => (history.state?.sheet ? location.href : null);

let depth = -1; // how many of our pages lie behind this one
let step = stepHere();
let leavingFor = null;

export function arrived() {
  depth = history.state?.depth ?? depth + 1;
  history.replaceState({ ...history.state, depth }, "");
}

export function stepForSheet() {
  if (!step) history.pushState({ depth, sheet: true }, "");
  step = stepHere();
}

// Goes on from a page that is finished with, so that Back does not return to it.
export function leaveFor(address) {
  if (step) {
    leavingFor = address;
    return history.back();
  }
  depth -= 1;
  location.replace(address);
}

export const goBack = () => (depth > 0 ? history.back() : leaveFor("#"));

addEventListener("popstate", () => {
  const steppedOff = step === location.href && !stepHere();
  const [address, sheets] = [leavingFor, openSheets()];
  [step, leavingFor] = [stepHere(), null];
  if (!steppedOff) return;
  if (address) return leaveFor(address);
  if (!sheets.length) return history.back();
  sheets.pop().close();
  if (sheets.length) stepForSheet();
});
