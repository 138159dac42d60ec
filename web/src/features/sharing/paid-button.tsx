import type { ShownDebt } from "../../api/types.gen";
import { t } from "../../lib/i18n";
import { ask, Button } from "../../ui";

interface Props {
  /** The debt, as in "Ben pays Lola ₱45". */
  words: string;
  state: ShownDebt["state"];
  disabled?: boolean;
  onMark(): unknown;
  onUnmark(): unknown;
}

/**
 * Marks a debt paid. Unmarking asks first: the other player's phone may have ticked the row just
 * as this finger came down.
 */
export function PaidButton({ words, state, disabled, onMark, onUnmark }: Props) {
  async function askToUnmark(): Promise<void> {
    const unmark = await ask({
      title: t("This is marked paid"),
      text: words,
      choices: [
        { value: false, label: t("Yes, it was paid"), main: true },
        { value: true, label: t("No, it is still owed") },
      ],
    });
    if (unmark) await onUnmark();
  }
  if (state === "carried") return <span class="debt-state">{t("Carried over")}</span>;
  const paid = state === "paid";
  const label = paid ? t("Paid") : t("Mark paid");
  return (
    <Button
      class="debt-state"
      label={`${label}: ${words}`}
      pressed={paid}
      disabled={disabled}
      onClick={paid ? askToUnmark : onMark}
    >
      {label}
    </Button>
  );
}
