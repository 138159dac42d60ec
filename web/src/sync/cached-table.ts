// A copy of the last table in local storage, so that a phone can show it while its engine starts.
import { saved } from "../lib/local-storage";
import { platform } from "../lib/platform";
import { type Joined, joined } from "../state/table";

/** `version` is the page's: another version's view may lack fields that this one reads. */
const cached = saved<{ version: string; joined: Joined } | null>("cached-table", null);

/** Caches the table, except on a laptop: that answers at once, and other phones change it. */
export function cacheTable(table: Joined): void {
  if (platform.version) cached.value = { version: platform.version, joined: table };
}

export function showCachedTable(): void {
  const copy = cached.value;
  if (copy && copy.version === platform.version) joined.value = { ...copy.joined, fromCache: true };
}

/** Drops the table from memory and from the cache, so that it is next read whole. */
export function forgetTable(): void {
  cached.value = null;
  joined.value = null;
}
