// Rewrites a link that the laptop handed out (/t/…, /host/… or /c/…) as an address of the page.
import { hostKey } from "./transport";

export function readLink(): void {
  const [, kind, key] = /^\/(t|host|c)\/([\w-]+)/.exec(location.pathname) ?? [];
  if (!key) return;
  let address = `/#/card?card=${key}`;
  if (kind === "t") address = `/#/t/${key}${location.hash.slice(1)}`;
  if (kind === "host") {
    hostKey.value = key;
    address = "/#/host";
  }
  history.replaceState(null, "", address);
}
