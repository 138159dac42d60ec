// Changes to a table's rules that this phone has made and not yet confirmed. They survive a reload.
import type { Description } from "../../api/types.gen";
import { recall, remember } from "../../lib/local-storage";
import { token } from "../../state/table";
import { type Moment, moment } from "../../sync/outbox";

export interface Pending {
  rules: Description["rules"];
  /** What its author had seen, so that the table can merge it with others' changes since. */
  moment: Moment;
}

const key = () => `draft:${token.value}:house`;

export function pendingRules(): Pending | null {
  return token.value === null ? null : recall<Pending>(key());
}

export function keepPending(rules: Description["rules"]): void {
  remember(key(), { rules, moment: pendingRules()?.moment ?? moment() });
}

export function dropPending(): void {
  remember(key(), null);
}
