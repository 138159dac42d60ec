// A win that the ledger holds: its tiles, and why it paid what it did.
import type { WinView } from "../../api/types.gen";
import { t, withCommas } from "../../lib/i18n";
import { rules } from "../../state/rules";
import { nameOf } from "../../state/table";
import { HandView } from "../../tiles";

export function worthOf(win: WinView): string {
  const what = withCommas(win.ambitions) || t("Mahjong");
  return win.worth ? `${what} · ${win.worth}` : what;
}

export function sourceOf(win: WinView, reader: number | null): string {
  if (win.discarder === null) return rules.value.words.self_drawn;
  if (win.discarder === reader) return t("you threw it");
  return t("{name} threw it", { name: nameOf(win.discarder) });
}

export function WinTiles({ win, size }: { win: WinView; size?: "row" | "small" }) {
  if (win.groups.length === 0) return null;
  const placeIn = ({ tiles, held }: WinView["groups"][number]) =>
    held === "concealed" && win.winning ? tiles.lastIndexOf(win.winning) : -1;
  const holder = win.groups.map((group) => placeIn(group) >= 0).lastIndexOf(true);
  const groups = win.groups.map((group, index) => ({
    ...group,
    held: group.kind === "special" ? undefined : group.held, // declared, but never face down
    winning: index === holder ? placeIn(group) : null,
  }));
  return <HandView groups={groups} size={size} />;
}
