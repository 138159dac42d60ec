// Buttons that run one action at a time, and show its error.
import type { ComponentChildren } from "preact";
import { useRef, useState } from "preact/hooks";
import { Fit } from "./fit-text";
import { Icon, type IconName } from "./icon";
import { toastError } from "./toast-message";

export type Action = () => unknown;

/** Runs a tap's work once at a time, and shows what it throws. */
export function useAction(action: Action | undefined): [run: () => void, busy: boolean] {
  const [busy, setBusy] = useState(false);
  const running = useRef(false);

  async function run(): Promise<void> {
    if (running.current) return;
    try {
      const work = action?.();
      if (!(work instanceof Promise)) return;
      running.current = true;
      setBusy(true);
      await work;
    } catch (error) {
      toastError(error);
    } finally {
      running.current = false;
      setBusy(false);
    }
  }
  return [run, busy];
}

interface ButtonProps {
  children?: ComponentChildren;
  kind?: "main" | "tile" | "link";
  icon?: IconName;
  /** A smaller second line, such as a price. */
  detail?: ComponentChildren;
  /** What a screen reader says, where the button shows no words. */
  label?: string;
  pressed?: boolean;
  disabled?: boolean;
  class?: string;
  onClick?: Action;
}

export function Button(props: ButtonProps) {
  const { children, kind = "tile", icon, detail, label, pressed, disabled } = props;
  const [run, busy] = useAction(props.onClick);
  return (
    <button
      type="button"
      class={`button as-${kind} ${props.class ?? ""}`}
      aria-label={label}
      aria-pressed={pressed}
      aria-busy={busy}
      disabled={disabled}
      onClick={run}
    >
      {pressed && kind === "tile" && <Icon name="tick" class="tick" />}
      <span class="words">
        {icon && <Icon name={icon} />}
        {children !== undefined && <Fit wraps={kind !== "main"}>{children}</Fit>}
      </span>
      {detail && <Fit class="detail">{detail}</Fit>}
    </button>
  );
}

interface BarButtonProps {
  icon?: IconName;
  label: string;
  showLabel?: boolean;
  onClick: Action;
}

export function BarButton({ icon, label, showLabel = false, onClick }: BarButtonProps) {
  const [run, busy] = useAction(onClick);
  return (
    <button type="button" class="bar-button" aria-label={label} aria-busy={busy} onClick={run}>
      {icon && <Icon name={icon} />}
      {showLabel && label}
    </button>
  );
}
