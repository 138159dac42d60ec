// Builds and parses the page's addresses: "#/NAME?x=1", or "#/t/TOKEN/NAME?x=1" at a table. Only
// the fragment is used, so the page can be served from any folder of any host.
import { computed } from "@preact/signals";
import { startTrail, trail, walk } from "./navigation-stack";

export type Params = Record<string, string | undefined>;

export interface Route {
  token: string | null;
  name: string; // empty for Home, or for the table itself
  params: Params;
}

function parse(address: string): Route {
  const [, token, name, query] = /^#?\/?(?:t\/([\w-]+)\/?)?([^?]*)\??(.*)$/.exec(address) ?? [];
  const params = Object.fromEntries(new URLSearchParams(query));
  return { token: token ?? null, name: name ?? "", params };
}

export function addressOf(token: string | null, name = "", params: Params = {}): string {
  const path = [token && `t/${token}`, name].filter(Boolean).join("/");
  const query = new URLSearchParams();
  for (const [key, value] of Object.entries(params)) {
    if (value !== undefined) query.set(key, value);
  }
  return query.toString() ? `#/${path}?${query}` : `#/${path}`;
}

export const address = computed(() => trail.value.at(-1) ?? "#/");
export const route = computed(() => parse(address.value));
/** A night's link is drawn from its address alone, with no engine, rules or other screens. */
export const isAtLink = computed(() => route.value.name === "night" && route.value.token === null);

export const startRouter = startTrail;

/** Opens a screen at the current table, or away from any. */
export function go(name: string, params: Params = {}): void {
  const next = addressOf(route.value.token, name, params);
  if (next !== address.value) walk([...trail.value, next]);
}

/** Goes on from a screen that is finished with, so that Back does not return to it. */
export function replace(name: string, params: Params = {}): void {
  walk([...trail.value.slice(0, -1), addressOf(route.value.token, name, params)]);
}

export function back(): void {
  if (trail.value.length > 1) walk(trail.value.slice(0, -1));
  else if (route.value.name) replace("");
  else goHome();
}

/** Returns to where this job began (the table, its display, or Home), dropping the steps since. */
export function finish(): void {
  const { token } = route.value;
  const bases = [addressOf(token), addressOf(token, "display")];
  const steps = [...trail.value];
  while (steps.length > 0 && !bases.includes(steps.at(-1) ?? "")) steps.pop();
  walk(steps.length > 0 ? steps : [addressOf(token)]);
}

/** Back from the table then leads to Home or the host's page, never into the steps that began it. */
export function openTable(token: string, name = ""): void {
  const before = trail.value.filter((step) => ["#/", "#/host"].includes(step));
  walk([...before, addressOf(token), ...(name ? [addressOf(token, name)] : [])]);
}

/** Leaves the table, for Home or a screen off it. */
export function goHome(name = ""): void {
  walk(name ? ["#/", addressOf(null, name)] : ["#/"]);
}

/** Goes back to an earlier step, however many lie between. */
export function backTo(name: string, params: Params = {}): void {
  const wanted = addressOf(route.value.token, name, params);
  const place = trail.value.indexOf(wanted);
  walk([...trail.value.slice(0, place), wanted]); // -1, if it is not there, drops only this step
}
