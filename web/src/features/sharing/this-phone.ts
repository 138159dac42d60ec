// What this phone remembers about links. It is readable at once, with no engine.
import { saved } from "../../lib/local-storage";

/** Whose phone this is, as last chosen on a link or when sending one. */
export const readerName = saved("reader", "");

const groups = saved<string[]>("linked-groups", []);

/** Says whether this phone has sent or taken in one of this group's nights. */
export const keepsScoreFor = (group: string) => groups.value.includes(group);

export function rememberGroup(group: string): void {
  if (!keepsScoreFor(group)) groups.value = [...groups.value, group];
}
