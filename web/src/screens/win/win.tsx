// "Mahjong!" at a table: the win form, starting from its ticks.
import { WinForm } from "../../features/win-form/win-form";
import type { Params } from "../../lib/router";

export function Win({ params }: { params: Params }) {
  return <WinForm start="ticks" params={params} />;
}
