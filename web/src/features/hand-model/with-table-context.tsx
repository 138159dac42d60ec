import type { ComponentChildren } from "preact";
import { useEffect, useState } from "preact/hooks";
import { ApiError, asApiError, call } from "../../api";
import type { Description, EntryView } from "../../api/types.gen";
import { t } from "../../lib/i18n";
import { nameOf, token } from "../../state/table";
import { Screen, Waiting } from "../../ui";
import { type HandState, NOTHING_HELD, reshaped } from "./hand-state";
import { currentTableContext, type TableContext } from "./table-context";

interface Entered {
  place: TableContext;
  /** The win's hand, or each claim's. */
  hands: HandState[];
}

interface WrittenHand {
  hand?: string | null;
  flowers?: number | null;
  bonuses?: readonly string[];
}

// What was confirmed once is not asked again.
const ANSWERED = ["exposed", "winning_tile", "flowers"];

async function heldAsEntered(written: WrittenHand, rules: Description): Promise<HandState> {
  const { hand, flowers = null, bonuses = [] } = written;
  const held = { ...NOTHING_HELD, flowers, bonuses: [...bonuses], settled: hand ? ANSWERED : [] };
  if (!hand) return held;
  return reshaped(held, (await call("referee.parse", { rules: rules.rules, hand })).tiles);
}

function handsIn({ event }: EntryView): readonly WrittenHand[] {
  if (event?.kind === "win") return [event];
  return event?.kind === "tie" ? event.claims : [];
}

/** An old entry, with the seats, rules and facts that it was made under. */
async function entered(at: string, line: number): Promise<Entered> {
  const [{ entries }, itsRules] = await Promise.all([
    call("tables.history", { token: at, before: line + 1 }),
    call("tables.rules", { token: at, line }),
  ]);
  const entry = entries.find((each) => each.line === line);
  if (!entry || handsIn(entry).length === 0) throw new ApiError(t("There is no such win."));
  const rules = await call("house.describe", { rules: itsRules.rules });
  const place: TableContext = {
    rules,
    people: entry.seats,
    names: entry.seats.map((person) => (person === null ? "" : nameOf(person))),
    facts: entry.facts,
    atTable: true,
    corrects: entry,
  };
  return {
    place,
    hands: await Promise.all(handsIn(entry).map((each) => heldAsEntered(each, rules))),
  };
}

interface Props {
  title: string;
  /** The line of the entry that is being corrected, if one is. */
  line: string | undefined;
  children(place: TableContext, hands: HandState[]): ComponentChildren;
}

export function WithTableContext({ title, line, children }: Props) {
  const [result, setResult] = useState<Entered | ApiError | null>(null);
  const at = line ? token.value : null;
  const load = async () => at && setResult(await entered(at, Number(line)).catch(asApiError));
  useEffect(() => {
    load();
  }, []);

  if (!at) return <>{children(currentTableContext(), [])}</>;
  if (result && !(result instanceof ApiError)) return <>{children(result.place, result.hands)}</>;
  return (
    <Screen title={title}>
      <Waiting error={result} retry={load} />
    </Screen>
  );
}
