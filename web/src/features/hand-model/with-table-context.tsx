// Loads the table context that an address asks for, and then draws the screen that needs it.
import type { ComponentChildren } from "preact";
import { useEffect, useState } from "preact/hooks";
import { ApiError, asApiError, call } from "../../api";
import type { Description, EntryView } from "../../api/types.gen";
import type { Params } from "../../lib/router";
import { nameOf, token } from "../../state/table";
import { Screen, Waiting } from "../../ui";
import { pastOf } from "../entries/past-table";
import type { Claim } from "./claim";
import { EMPTY_HAND, withParsedTiles } from "./hand-state";
import { contextWithoutTable, currentTableContext, type TableContext } from "./table-context";

interface Loaded {
  context: TableContext;
  /** Those of the entry that is being corrected: a win's one, or a tie's two or three. */
  claims: Claim[];
}

interface StoredClaim {
  hand?: string | null;
  ambitions?: readonly string[] | null;
  faan?: number | null;
  flowers?: number | null;
  bonuses?: readonly string[];
}

// A hand that was confirmed once is not asked about again.
const ANSWERED = ["exposed", "winning_tile"];

async function claimAsEntered(stored: StoredClaim, rules: Description): Promise<Claim> {
  const { ambitions, faan = null, flowers = null, bonuses = [] } = stored;
  let hand = { ...EMPTY_HAND, flowers, bonuses: [...bonuses] };
  if (stored.hand) {
    const { tiles } = await call("referee.parse", { rules: rules.rules, hand: stored.hand });
    const answered = flowers === 0 ? [...ANSWERED, "flowers"] : ANSWERED;
    hand = withParsedTiles({ ...hand, answered }, tiles);
  }
  return { hand, ambitions: ambitions ? [...ambitions] : null, faan };
}

function claimsIn({ event }: EntryView): readonly StoredClaim[] {
  if (event?.kind === "win") return [event];
  return event?.kind === "tie" ? event.claims : [];
}

/** The seats, rules and facts that an earlier entry was made under. */
async function loadPast(line: number, isCorrection: boolean): Promise<Loaded> {
  const { entry, rules } = await pastOf(line, !isCorrection);
  const context: TableContext = {
    rules,
    people: entry.seats,
    names: entry.seats.map((person) => (person === null ? "" : nameOf(person))),
    facts: entry.facts,
    atTable: true,
    corrects: isCorrection ? entry : null,
    pastHand: entry.hand,
  };
  const stored = isCorrection ? claimsIn(entry) : [];
  return { context, claims: await Promise.all(stored.map((each) => claimAsEntered(each, rules))) };
}

async function loadPreset(preset: string): Promise<Loaded> {
  const rules = await call("house.describe", { rules: preset });
  return { context: contextWithoutTable(rules), claims: [] };
}

function loaderFor({ correct, beside, rules }: Params): (() => Promise<Loaded>) | null {
  if (correct && token.value) return () => loadPast(Number(correct), true);
  if (beside && token.value) return () => loadPast(Number(beside), false);
  return rules ? () => loadPreset(rules) : null;
}

interface Props {
  /** Shown while it loads. */
  title: string;
  /**
   * `correct` is the line of an entry to correct, and `beside` that of an entry in an earlier hand
   * to add to. `rules` is a preset to judge under, with no table. With none, it is the table now.
   */
  params: Params;
  children(context: TableContext, claims: Claim[]): ComponentChildren;
}

export function WithTableContext({ title, params, children }: Props) {
  const [result, setResult] = useState<Loaded | ApiError | null>(null);
  const loader = loaderFor(params);
  async function load(): Promise<void> {
    if (loader) setResult(await loader().catch(asApiError));
  }
  useEffect(() => {
    load();
  }, []);

  if (!loader) return <>{children(currentTableContext(), [])}</>;
  if (result && !(result instanceof ApiError))
    return <>{children(result.context, result.claims)}</>;
  return (
    <Screen title={title} back="close">
      <Waiting error={result} retry={load} />
    </Screen>
  );
}
