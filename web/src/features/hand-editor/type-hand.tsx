// A hand typed as text, in the notation or in words.
import { useState } from "preact/hooks";
import { asApiError, call } from "../../api";
import { t } from "../../lib/i18n";
import { Button, Field, Sheet } from "../../ui";
import { notation, retyped } from "../hand-model/hand-state";
import type { ToolProps } from "./editing";

const EXAMPLE = "[123m] 456m 234p 678p 45s 99s +6s";

export function TypeHand({ hand, rules, change, close }: ToolProps) {
  const [text, setText] = useState(() => notation(hand));
  const [error, setError] = useState<string>();

  async function use(): Promise<void> {
    try {
      const { tiles } = await call("referee.parse", { rules: rules.rules, hand: text });
      change(retyped(hand, tiles));
      close();
    } catch (failure) {
      setError(asApiError(failure).message);
    }
  }

  const button = (
    <Button kind="main" disabled={!text.trim()} onClick={use}>
      {t("Use this hand")}
    </Button>
  );
  return (
    <Sheet title={t("Type the hand")} onClose={close} footer={button}>
      <Field
        label={t("Tiles")}
        value={text}
        capitalize="none"
        error={error}
        onInput={setText}
        onEnter={use}
      />
      <p class="muted">
        {t(
          "Like {example}, or in words: 3 balls, east. Brackets mark an exposed set, and + the winning tile.",
          {
            example: EXAMPLE,
          },
        )}
      </p>
    </Sheet>
  );
}
