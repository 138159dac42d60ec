// Shows a sheet, and returns a promise of the player's answer.
import { signal } from "@preact/signals";
import type { ComponentChildren } from "preact";
import { Button } from "./button";
import { Grid } from "./parts";
import { Sheet } from "./sheet";

interface Prompt {
  id: number;
  Content(): ComponentChildren;
  dismiss(): void;
}

const prompts = signal<Prompt[]>([]);
let count = 0;

/** Shows what `draw` returns, usually a Sheet, until it calls `done`. `draw` may use hooks. */
export function prompt<Value>(
  draw: (done: (value?: Value) => void) => ComponentChildren,
): Promise<Value | undefined> {
  return new Promise((resolve) => {
    count += 1;
    const id = count;
    function done(value?: Value): void {
      prompts.value = prompts.value.filter((other) => other.id !== id);
      resolve(value);
    }
    prompts.value = [...prompts.value, { id, Content: () => draw(done), dismiss: () => done() }];
  });
}

export function dismissPrompts(): void {
  for (const open of prompts.peek()) open.dismiss();
}

export function Prompts() {
  return (
    <>
      {prompts.value.map(({ id, Content }) => (
        <Content key={id} />
      ))}
    </>
  );
}

interface Asking<Value> {
  title: string;
  text?: ComponentChildren;
  columns?: number;
  choices: { value: Value; label: string; detail?: string; main?: boolean }[];
}

/** Gives the value chosen, or undefined if the sheet was closed. */
export function ask<Value>(asking: Asking<Value>): Promise<Value | undefined> {
  const { title, text, columns = 1, choices } = asking;
  return prompt<Value>((done) => (
    <Sheet title={title} onClose={() => done()}>
      {text && <div class="stack">{text}</div>}
      <Grid columns={columns}>
        {choices.map(({ value, label, detail, main }) => (
          <Button
            key={label}
            kind={main ? "main" : "tile"}
            detail={detail}
            onClick={() => done(value)}
          >
            {label}
          </Button>
        ))}
      </Grid>
    </Sheet>
  ));
}
