// Ends the night, asking first what becomes of the jai alai, and reopens it.
import type { TableView } from "../../api/types.gen";
import { t } from "../../lib/i18n";
import { money } from "../../state/money";
import { moment, post } from "../../sync/outbox";
import { ask } from "../../ui";

export async function endNight(view: TableView): Promise<void> {
  const began = moment();
  let pot: "return" | "keep" | undefined = "return";
  if (view.pot > 0) {
    pot = await ask({
      title: t("What happens to the {amount} in the jai alai?", { amount: money(view.pot) }),
      choices: [
        { value: "keep", label: t("It stays for next time"), detail: t("So do the markers.") },
        { value: "return", label: t("The antes go back") },
      ],
    });
  }
  if (pot) await post({ kind: "end", pot }, began);
}

export const reopenNight = () => post({ kind: "resume" });
