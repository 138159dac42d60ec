// Groups of buttons for choosing one option, or several.
import type { ComponentChildren } from "preact";
import { Button } from "./button";
import { Grid } from "./parts";

export interface Option<Value> {
  value: Value;
  label: ComponentChildren;
  detail?: ComponentChildren;
  disabled?: boolean;
}

interface GroupProps<Value> {
  label: string;
  hideLabel?: boolean;
  columns?: number;
  options: Option<Value>[];
  /** More buttons, after the options. */
  children?: ComponentChildren;
}

function Group<Value>(
  props: GroupProps<Value> & { isChosen(value: Value): boolean; onTap(value: Value): unknown },
) {
  const { label, hideLabel, options, columns = Math.min(options.length, 4) } = props;
  return (
    <fieldset>
      <legend class={hideLabel ? "unseen" : "label"}>{label}</legend>
      <Grid columns={columns}>
        {options.map((option) => (
          <Button
            key={String(option.value)}
            detail={option.detail}
            disabled={option.disabled}
            pressed={props.isChosen(option.value)}
            onClick={() => props.onTap(option.value)}
          >
            {option.label}
          </Button>
        ))}
        {props.children}
      </Grid>
    </fieldset>
  );
}

/** One of several. */
export function Choice<Value>(
  props: GroupProps<Value> & { value: Value | undefined; onChange(value: Value): unknown },
) {
  return <Group {...props} isChosen={(value) => value === props.value} onTap={props.onChange} />;
}

/** Any of several. */
export function Ticks<Value>(
  props: GroupProps<Value> & { values: readonly Value[]; onChange(values: Value[]): unknown },
) {
  const { values, onChange } = props;
  const flip = (value: Value) =>
    onChange(
      values.includes(value) ? values.filter((other) => other !== value) : [...values, value],
    );
  return <Group {...props} isChosen={(value) => values.includes(value)} onTap={flip} />;
}
