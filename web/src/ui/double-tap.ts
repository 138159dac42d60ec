// Makes a double tap do what one tap does, on every screen.
//
// The first tap often changes what is under the finger, so the second would press something that
// the player never saw. Keys that are meant to be pressed twice sit inside `data-repeatable`.

const DOUBLE_TAP_MS = 350;
const SAME_PLACE_PX = 24;

interface Tap {
  x: number;
  y: number;
  time: number;
  control: Element | null;
}

let previous: Tap | null = null;
let isFinger = false;

/** A mouse counts its own clicks. Safari does not count a finger's taps, so those are timed. */
function isSecondOfTwo(event: MouseEvent): boolean {
  if (event.detail === 0 || !previous) return false; // 0: a keyboard or a screen reader
  if (!isFinger) return event.detail > 1;
  const distance = Math.hypot(event.clientX - previous.x, event.clientY - previous.y);
  return distance < SAME_PLACE_PX && event.timeStamp - previous.time < DOUBLE_TAP_MS;
}

function onClick(event: MouseEvent): void {
  if (!event.isTrusted || !(event.target instanceof Element)) return;
  const control = event.target.closest("button, input, textarea, label");
  const mayRepeat = control?.closest("[data-repeatable], input, textarea, label");
  const isSameKeyAgain = mayRepeat && control === previous?.control;
  if (isSecondOfTwo(event) && !isSameKeyAgain) {
    event.preventDefault();
    event.stopImmediatePropagation();
    return;
  }
  previous = { x: event.clientX, y: event.clientY, time: event.timeStamp, control };
}

function onPointerDown(event: PointerEvent): void {
  isFinger = event.pointerType !== "mouse";
}

export function ignoreSecondTaps(): void {
  addEventListener("pointerdown", onPointerDown, { capture: true });
  addEventListener("click", onClick, { capture: true });
}
