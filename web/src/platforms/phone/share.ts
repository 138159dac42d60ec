// Hands a file to the phone's share sheet, or saves it where there is none.
import { t } from "../../lib/i18n";
import { download, toast } from "../../ui";

/** Chrome shares only the kinds of file that it knows. The companion opens a file by any name. */
function shareable(file: File): File {
  if (/\.(csv|txt)$/.test(file.name)) return file;
  return new File([file], `${file.name}.txt`, { type: "text/plain" });
}

export async function shareFile(file: File): Promise<void> {
  const files = [shareable(file)];
  if (!navigator.canShare?.({ files })) return download(file);
  try {
    await navigator.share({ files });
  } catch (error) {
    // Unless the sheet was closed, the file took so long to make that the tap no longer counts.
    if ((error as Error).name !== "AbortError") return download(file);
    toast(t("Not shared."), { label: t("Save it instead"), run: () => download(file) });
  }
}
