// Fetches an earlier entry with the seats, facts and rules that it was played under.
import { useEffect, useState } from "preact/hooks";
import { ApiError, asApiError, call } from "../../api";
import type { Description, EntryView } from "../../api/types.gen";
import { t } from "../../lib/i18n";
import { token } from "../../state/table";

export interface Past {
  entry: EntryView;
  rules: Description;
}

/** Returns the entry at `line` and its rules: with `wholeHand`, those at the end of its hand. */
export async function pastOf(line: number, wholeHand = false): Promise<Past> {
  const at = token.value ?? "";
  const { entries } = await call("tables.history", { token: at, before: line + 1 });
  const entry = entries.find((each) => each.line === line);
  if (!entry) throw new ApiError(t("That entry is not in this night."));
  const which = wholeHand ? { hand: entry.hand } : { line };
  const { rules } = await call("tables.rules", { token: at, ...which });
  return { entry, rules: await call("house.describe", { rules }) };
}

export function usePast(line: number, wholeHand = false): { past?: Past; error?: ApiError } {
  const [found, setFound] = useState<{ past?: Past; error?: ApiError }>({});
  useEffect(() => {
    pastOf(line, wholeHand).then(
      (past) => setFound({ past }),
      (error) => setFound({ error: asApiError(error) }),
    );
  }, [line, wholeHand]);
  return found;
}
