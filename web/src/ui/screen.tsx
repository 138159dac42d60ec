// The frame of every screen: a bar, a body that may scroll, and a footer.
import type { ComponentChildren } from "preact";
import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import { t } from "../lib/i18n";
import { back as goBack } from "../lib/router";
import { BarButton } from "./button";
import { Fit } from "./fit-text";

interface BarProps {
  title: string;
  /** Smaller words after the title. */
  subtitle?: string;
  back?: "back" | "close" | "none";
  onBack?: () => void;
  action?: ComponentChildren;
}

export function Bar({ title, subtitle, back = "back", onBack = goBack, action }: BarProps) {
  const heading = useRef<HTMLHeadingElement>(null);
  useEffect(() => {
    document.title = title;
  }, [title]);
  // So that a screen reader names the new screen.
  useLayoutEffect(() => heading.current?.focus({ preventScroll: true }), []);
  return (
    <header class="bar">
      {back !== "none" && (
        <BarButton icon={back} label={back === "back" ? t("Back") : t("Close")} onClick={onBack} />
      )}
      <h1 ref={heading} tabIndex={-1}>
        <Fit>{title}</Fit>
        {subtitle && <span class="subtitle">{subtitle}</span>}
      </h1>
      {action}
    </header>
  );
}

/** The part that scrolls if it must. A keyboard can then reach it, even if it holds only text. */
export function Body({ children }: { children?: ComponentChildren }) {
  const element = useRef<HTMLDivElement>(null);
  const [scrolls, setScrolls] = useState(false);
  useEffect(() => {
    const body = element.current;
    if (body) setScrolls(body.scrollHeight > body.clientHeight);
  });
  return (
    <div ref={element} class="body" tabIndex={scrolls ? 0 : undefined}>
      {children}
    </div>
  );
}

interface ScreenProps extends BarProps {
  /** On the green, above the cream. */
  felt?: ComponentChildren;
  /** Always in view. */
  footer?: ComponentChildren;
  class?: string;
  children?: ComponentChildren;
}

export function Screen({ felt, footer, class: more = "", children, ...bar }: ScreenProps) {
  return (
    <main class={`screen ${more}`}>
      <Bar {...bar} />
      {felt && <div class="felt">{felt}</div>}
      <div class="cream">
        <Body>{children}</Body>
        {footer && <div class="footer">{footer}</div>}
      </div>
    </main>
  );
}
