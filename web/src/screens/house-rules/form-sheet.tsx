import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { asApiError } from "../../api";
import { Button, Notice, Sheet } from "../../ui";

interface Props {
  title: string;
  /** On the main button. */
  verb: string;
  /** The sheet closes when this ends, unless it throws or gives false. */
  submit(): Promise<unknown>;
  close(): void;
  children(submit: () => Promise<void>): ComponentChildren;
}

/** Fields to fill in. A refusal is shown beside what was typed, which stays. */
export function FormSheet({ title, verb, submit, close, children }: Props) {
  const [error, setError] = useState("");

  async function tryIt(): Promise<void> {
    try {
      if ((await submit()) !== false) close();
    } catch (failure) {
      setError(asApiError(failure).message);
    }
  }

  const footer = (
    <>
      {error && <Notice tone="error">{error}</Notice>}
      <Button kind="main" onClick={tryIt}>
        {verb}
      </Button>
    </>
  );
  return (
    <Sheet title={title} onClose={close} footer={footer}>
      {children(tryIt)}
    </Sheet>
  );
}
