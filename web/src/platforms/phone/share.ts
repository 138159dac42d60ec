// Hands a file to the phone's share sheet, or saves it where there is none.
import { canShare, download, shareOrOffer } from "../../ui";

export async function shareFile(file: File): Promise<void> {
  const content = { files: [file] };
  if (canShare(content)) await shareOrOffer(content);
  else download(file);
}
