// "Check a hand", and a table's camera button: the win form, starting from tiles.
import { WinForm } from "../../features/win-form/win-form";
import type { Params } from "../../lib/router";

export function HandScreen({ params }: { params: Params }) {
  return <WinForm start="tiles" params={params} />;
}
