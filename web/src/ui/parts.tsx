// The small parts that screens are laid out with.
import type { ComponentChildren } from "preact";
import { t } from "../lib/i18n";
import { type Action, Button, useAction } from "./button";
import { Fit } from "./fit-text";
import { Icon, type IconName } from "./icon";

interface Holding {
  children?: ComponentChildren;
}

export function Grid({ columns = 2, children }: Holding & { columns?: number }) {
  return (
    <div class="grid" style={{ "--columns": columns }}>
      {children}
    </div>
  );
}

/** Pushes what follows to the bottom. */
export function Spacer() {
  return <div class="spacer" />;
}

export function Label({ children }: Holding) {
  return <p class="label">{children}</p>;
}

export function Card(props: Holding & { tone?: "plain" | "ask" | "chosen"; class?: string }) {
  return <div class={`card ${props.tone ?? ""} ${props.class ?? ""}`}>{props.children}</div>;
}

export function Notice({
  tone = "plain",
  children,
}: Holding & { tone?: "plain" | "ask" | "error" }) {
  return (
    <div class={`notice ${tone}`} role={tone === "error" ? "alert" : "status"}>
      {children}
    </div>
  );
}

/** Give `fraction`, from 0 to 1, where it is known. */
export function Progress({ label, fraction }: { label: string; fraction?: number }) {
  const percent = fraction === undefined ? undefined : Math.round(fraction * 100);
  return (
    <div class="progress">
      <p role="status">{label}</p>
      <div class="track" role="progressbar" aria-label={label} aria-valuenow={percent}>
        {percent === undefined ? (
          <div class="done endless" />
        ) : (
          <div class="done" style={{ width: `${percent}%` }} />
        )}
      </div>
    </div>
  );
}

/** Stands in for an answer that has not come: progress, or why it failed. */
export function Waiting({ error, retry }: { error?: Error | null; retry?: Action }) {
  if (!error) return <Progress label={t("One moment…")} />;
  return (
    <>
      <Notice tone="error">{error.message}</Notice>
      {retry && <Button onClick={retry}>{t("Try again")}</Button>}
    </>
  );
}

interface RowProps {
  title: ComponentChildren;
  detail?: ComponentChildren;
  icon?: IconName;
  end?: ComponentChildren;
  onClick?: Action;
}

/** A line of a list. With `onClick` the whole line is a button. */
export function Row({ title, detail, icon, end, onClick }: RowProps) {
  const [run, busy] = useAction(onClick);
  const content = (
    <>
      {icon && <Icon name={icon} />}
      <span class="words">
        <span class="title">{title}</span>
        {detail && <span class="muted small">{detail}</span>}
      </span>
      {end ?? (onClick && <Icon name="next" class="small" />)}
    </>
  );
  if (!onClick) return <div class="row">{content}</div>;
  return (
    <button type="button" class="row" aria-busy={busy} onClick={run}>
      {content}
    </button>
  );
}

/** Who pays what, in one line over the main button. */
export function Shares({ items }: { items: { label: string; amount: string }[] }) {
  return (
    <div class="shares">
      {items.map(({ label, amount }) => (
        <div key={label}>
          <Fit class="muted">{label}</Fit>
          <Fit class="amount">{amount}</Fit>
        </div>
      ))}
    </div>
  );
}
