// Draws a crowded screen's tiles and notes smaller, so that it does not scroll.
import { useLayoutEffect } from "preact/hooks";

/** The values of the body's `data-fit`, from the roomiest. hand.css has the sizes of each. */
const STEPS = ["roomy", "tight", "tightest"];

function takeFirstStepThatFits(body: HTMLElement): void {
  for (const step of STEPS) {
    body.dataset.fit = step;
    if (body.scrollHeight <= body.clientHeight) return;
  }
}

/** Fits the screen after each drawing, and when its footer grows by itself or the window turns. */
export function useTightFit(): void {
  useLayoutEffect(() => {
    const body = document.querySelector<HTMLElement>(".screen > .cream > .body");
    if (!body) return;
    takeFirstStepThatFits(body);
    const observer = new ResizeObserver(() => takeFirstStepThatFits(body));
    for (const part of [document.body, body.nextElementSibling]) {
      if (part) observer.observe(part);
    }
    return () => observer.disconnect();
  });
}
