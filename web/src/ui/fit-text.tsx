// Shrinks names and amounts until they fit their place.
import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";

const SMALLEST = "0.75rem";

const overflows = (element: HTMLElement) => element.scrollWidth > element.clientWidth;

function shrinkToFit(element: HTMLElement): void {
  element.removeAttribute("style");
  if (!overflows(element)) return;
  const size = Number.parseFloat(getComputedStyle(element).fontSize);
  const fitting = (size * (element.clientWidth - 1)) / element.scrollWidth;
  element.style.fontSize = `max(${SMALLEST}, ${Math.floor(fitting * 2) / 2}px)`;
  if (overflows(element)) element.style.whiteSpace = "normal";
  // Not in the stylesheet, where words too wide by part of a pixel would lose letters to it.
  if (overflows(element)) element.style.textOverflow = "ellipsis";
}

function shrinkAllIn(part: ParentNode): void {
  for (const element of part.querySelectorAll<HTMLElement>(".fit")) shrinkToFit(element);
}

addEventListener("resize", () => shrinkAllIn(document));
document.fonts.addEventListener("loadingdone", () => shrinkAllIn(document));

/** For words that were drawn before they could be measured, as in a sheet not yet shown. */
export const refit = shrinkAllIn;

interface Props {
  children: ComponentChildren;
  class?: string;
  /** Whether it breaks between words sooner than shrink. It never breaks within one. */
  wraps?: boolean;
}

/** Words that shrink to fit their place, and end in an ellipsis only when that is not enough. */
export function Fit({ children, class: more = "", wraps = false }: Props) {
  const element = useRef<HTMLSpanElement>(null);
  useLayoutEffect(() => {
    if (element.current) shrinkToFit(element.current);
  }, [children]);
  return (
    <span ref={element} class={`fit ${wraps ? "" : "one-line"} ${more}`}>
      {children}
    </span>
  );
}

export function Name(props: Props) {
  return <Fit wraps {...props} />;
}
