// Labelled inputs: a switch, a stepper and a text field.
import type { ComponentChildren } from "preact";
import { useId } from "preact/hooks";
import { t } from "../lib/i18n";
import { type Action, Button, useAction } from "./button";

interface SwitchProps {
  label: ComponentChildren;
  hint?: ComponentChildren;
  checked: boolean;
  disabled?: boolean;
  onChange(checked: boolean): unknown;
}

export function Switch({ label, hint, checked, disabled, onChange }: SwitchProps) {
  const [flip] = useAction(() => onChange(!checked));
  return (
    <button
      type="button"
      class="row"
      role="switch"
      aria-checked={checked}
      disabled={disabled}
      onClick={flip}
    >
      <span class="words">
        <span class="title">{label}</span>
        {hint && <span class="muted small">{hint}</span>}
      </span>
      <span class="switch" />
    </button>
  );
}

interface StepperProps {
  label: string;
  hint?: ComponentChildren;
  value: number;
  min?: number;
  max: number;
  onChange(value: number): unknown;
}

export function Stepper({ label, hint, value, min = 0, max, onChange }: StepperProps) {
  return (
    <div class="row">
      <span class="words">
        <span class="title">{label}</span>
        {hint && <span class="muted small">{hint}</span>}
      </span>
      <span class="stepper" data-repeatable>
        <Button
          icon="minus"
          label={t("{what}: one fewer", { what: label })}
          disabled={value <= min}
          onClick={() => onChange(value - 1)}
        />
        <output aria-label={label}>{value}</output>
        <Button
          icon="plus"
          label={t("{what}: one more", { what: label })}
          disabled={value >= max}
          onClick={() => onChange(value + 1)}
        />
      </span>
    </div>
  );
}

interface FieldProps {
  label: string;
  hideLabel?: boolean;
  value: string;
  placeholder?: string;
  inputMode?: "text" | "decimal" | "numeric";
  capitalize?: "words" | "sentences" | "none";
  maxLength?: number;
  multiline?: boolean;
  error?: string;
  onInput(value: string): void;
  /** When the field is left after a change. */
  onCommit?: Action;
  onEnter?: Action;
}

export function Field(props: FieldProps) {
  const { label, hideLabel, multiline, error } = props;
  const id = useId();
  const [commit] = useAction(props.onCommit);
  const [enter] = useAction(props.onEnter);
  const shared = {
    id,
    value: props.value,
    placeholder: props.placeholder,
    inputMode: props.inputMode,
    maxLength: props.maxLength,
    autocapitalize: props.capitalize,
    autocomplete: "off",
    "aria-invalid": Boolean(error),
    "aria-describedby": error ? `${id}-error` : undefined,
    onInput: (event: { currentTarget: { value: string } }) =>
      props.onInput(event.currentTarget.value),
    onChange: commit,
  };
  return (
    <div class="field">
      <label for={id} class={hideLabel ? "unseen" : "label"}>
        {label}
      </label>
      {multiline ? (
        <textarea {...shared} rows={3} />
      ) : (
        <input {...shared} type="text" onKeyDown={(event) => event.key === "Enter" && enter()} />
      )}
      {error && (
        <p id={`${id}-error`} class="loss" role="alert">
          {error}
        </p>
      )}
    </div>
  );
}
