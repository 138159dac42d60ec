// Opens what each ambition means, from the win screen.
import { go } from "../../lib/router";

export function showAmbitions(): void {
  go("sheet");
}
