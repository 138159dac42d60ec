// Picks a file or a photo, and saves a file that the service made.
import { platform } from "../lib/platform";
import { download } from "./share";

export * from "./share";

// One input, outside every redraw: WebKit loses the photo if its input goes while the camera is open.
const input = document.createElement("input");
input.type = "file";
input.hidden = true;
document.body.append(input);

const OPENING_MS = 700;
let openedAt = 0;
let finishPicking: (file: File | null) => void = () => {};
input.addEventListener("change", () => finishPicking(input.files?.[0] ?? null));
input.addEventListener("cancel", () => finishPicking(null));
// Older browsers do not say when the picker is cancelled. A touch on the page shows that it was.
// The second touch of a double tap lands before the picker has opened, and must not lose the photo.
addEventListener("pointerdown", (event) => {
  if (event.timeStamp - openedAt > OPENING_MS) finishPicking(null);
});

/** Call it straight from a tap. Gives null if nothing was picked. */
export function pickFile(
  options: { accept?: string; camera?: boolean } = {},
): Promise<File | null> {
  finishPicking(null);
  input.value = "";
  input.accept = options.accept ?? "";
  if (options.camera) input.setAttribute("capture", "environment");
  else input.removeAttribute("capture");
  openedAt = performance.now();
  input.click();
  return new Promise((resolve) => {
    finishPicking = resolve;
  });
}

/** Shares or saves a `Download` from the service. */
export async function saveFile(made: { name: string; media_type: string; text: string }) {
  const file = new File([made.text], made.name, { type: made.media_type });
  if (platform.saveFile) await platform.saveFile(file);
  else download(file);
}
