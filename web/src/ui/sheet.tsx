import type { ComponentChildren } from "preact";
import { useId, useLayoutEffect, useRef } from "preact/hooks";
import { t } from "../lib/i18n";
import { sheetOpened, sheets } from "../lib/navigation-stack";
import { BarButton } from "./button";
import { Fit, refit } from "./fit-text";
import { Body } from "./screen";
import { Toast } from "./toast";

interface Props {
  title: ComponentChildren;
  onClose(): void;
  footer?: ComponentChildren;
  class?: string;
  children?: ComponentChildren;
}

/** Rises from the bottom for as long as it is rendered. Back, Escape or a tap outside closes it. */
export function Sheet({ title, onClose, footer, class: more = "", children }: Props) {
  const dialog = useRef<HTMLDialogElement>(null);
  const heading = useRef<HTMLHeadingElement>(null);
  const self = useRef({ close: onClose }).current;
  self.close = onClose;
  const id = useId();

  useLayoutEffect(() => {
    const element = dialog.current;
    if (!element) return;
    element.showModal();
    heading.current?.focus();
    refit(element);
    const gone = sheetOpened(self);
    return () => {
      gone();
      self.close = () => {};
      element.close(); // gives the focus back
    };
  }, []);

  return (
    // biome-ignore lint/a11y/useKeyWithClickEvents: Escape closes a dialog by itself
    <dialog
      ref={dialog}
      class={`sheet ${more}`}
      aria-labelledby={id}
      onClose={() => self.close()}
      onClick={(event) => event.target === dialog.current && onClose()}
    >
      <header>
        <h2 id={id} ref={heading} tabIndex={-1}>
          <Fit wraps>{title}</Fit>
        </h2>
        <BarButton icon="close" label={t("Close")} onClick={onClose} />
      </header>
      <Body>{children}</Body>
      {footer && <div class="footer">{footer}</div>}
      {sheets.value.at(-1) === self && <Toast />}
    </dialog>
  );
}
