// Shares, saves and copies. Each action either works, or shows another way to get the content out.
import { useEffect, useMemo, useState } from "preact/hooks";
import { inChatApp } from "../lib/chat-app";
import { t } from "../lib/i18n";
import { prompt } from "./ask";
import { Button } from "./button";
import { Sheet } from "./sheet";
import { toast } from "./toast-message";
import "./share.css";

export interface Shareable {
  title?: string;
  /** A link goes in here. */
  text?: string;
  files?: File[];
}

const KEEP_ADDRESS_MS = 60_000;

const isPicture = (file: File) => file.type.startsWith("image/");

/** Copies through a selection, which needs neither HTTPS nor a chat app's permission. */
function copyBySelecting(text: string): boolean {
  const field = document.createElement("textarea");
  field.value = text;
  field.readOnly = true;
  field.className = "share-copy-field";
  // Nothing outside an open dialog can be selected.
  ([...document.querySelectorAll("dialog[open]")].at(-1) ?? document.body).append(field);
  field.select();
  field.setSelectionRange(0, text.length); // iOS ignores select()
  const copied = document.execCommand("copy");
  field.remove();
  return copied;
}

async function tryToCopy(text: string): Promise<boolean> {
  try {
    await navigator.clipboard.writeText(text);
  } catch {
    if (!copyBySelecting(text)) return false;
  }
  toast(t("Copied."));
  return true;
}

/** Copies text and says so. If the browser refuses, it shows the text to copy by hand. */
export async function copyText(text: string): Promise<boolean> {
  if (await tryToCopy(text)) return true;
  offerOtherWays({ text });
  return false;
}

/** Saves a file and says so. A chat app's browser cannot save, so there it shows the content. */
export function download(file: File): void {
  if (inChatApp) {
    offerOtherWays({ files: [file] });
    return;
  }
  const link = document.createElement("a");
  link.href = URL.createObjectURL(file);
  link.download = file.name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), KEEP_ADDRESS_MS);
  toast(t("Look in your downloads for {name}.", { name: file.name }));
}

/** Chrome shares only the kinds of file that it knows. The companion opens a file by any name. */
function withShareableName(file: File): File {
  if (isPicture(file) || /\.(csv|txt)$/.test(file.name)) return file;
  return new File([file], `${file.name}.txt`, { type: "text/plain" });
}

function asShareData({ title, text, files = [] }: Shareable): ShareData {
  return files.length > 0 ? { title, text, files: files.map(withShareableName) } : { title, text };
}

/** Whether the system's share sheet takes all of it. */
export function canShare(content: Shareable): boolean {
  return navigator.canShare?.(asShareData(content)) ?? false;
}

/** Opens the system's share sheet, or else offers Copy and Save. Call it straight from a tap. */
export async function shareOrOffer(
  content: Shareable,
): Promise<"shared" | "cancelled" | "offered"> {
  if (canShare(content)) {
    try {
      await navigator.share(asShareData(content));
      return "shared";
    } catch (error) {
      // Any other error means that the content took so long to make that the tap has expired.
      if ((error as Error).name === "AbortError") {
        toast(t("Not shared."), { label: t("Other ways"), run: () => offerOtherWays(content) });
        return "cancelled";
      }
    }
  }
  offerOtherWays(content);
  return "offered";
}

function offerOtherWays(content: Shareable): void {
  prompt((done) => <OtherWays content={content} onClose={() => done()} />);
}

/** A data address, since a chat app's "Save image" cannot follow a blob's. */
function Picture({ file }: { file: File }) {
  const [address, setAddress] = useState<string>();
  useEffect(() => {
    const reader = new FileReader();
    reader.onload = () => setAddress(String(reader.result));
    reader.readAsDataURL(file);
  }, [file]);
  return address ? <img class="share-picture" src={address} alt={t("The picture")} /> : null;
}

/** The content's own text. A chat app's browser cannot save a text file, so there it is the file's. */
function useTextToCopy({ text, files = [] }: Shareable): string | undefined {
  const [ofFile, setOfFile] = useState<string>();
  const file = inChatApp ? files.find((each) => !isPicture(each)) : undefined;
  useEffect(() => {
    file?.text().then(setOfFile);
  }, [file]);
  return file ? ofFile : text;
}

function OtherWays({ content, onClose }: { content: Shareable; onClose(): void }) {
  const { files = [] } = content;
  const text = useTextToCopy(content);
  const picture = files.find(isPicture);
  // A browser that takes no files may still take the text.
  const forTheSheet = useMemo(
    () => [content, { text: content.text }].find((each) => canShare(each)),
    [content],
  );

  async function copy(): Promise<void> {
    if (text && !(await tryToCopy(text))) toast(t("Press and hold the text to copy it."));
  }
  async function share(): Promise<void> {
    await navigator.share(asShareData(forTheSheet ?? {})).then(onClose, () => {
      toast(t("Not shared."));
    });
  }
  const save = () => files.forEach(download);

  const footer = (
    <>
      {files.length > 0 && !inChatApp && (
        <Button kind={text ? "tile" : "main"} onClick={save}>
          {picture ? t("Save the picture") : t("Save the file")}
        </Button>
      )}
      {forTheSheet && <Button onClick={share}>{t("Share")}</Button>}
      {text && (
        <Button kind="main" onClick={copy}>
          {t("Copy the text")}
        </Button>
      )}
    </>
  );
  return (
    <Sheet title={t("Share")} onClose={onClose} footer={footer} class="other-ways">
      {inChatApp && files.length > 0 && (
        <p>
          {picture
            ? t("To keep the picture, press and hold it, or take a screenshot.")
            : t(
                "This app's browser cannot save files. Copy the text, and paste it where you need it.",
              )}
        </p>
      )}
      {picture && <Picture file={picture} />}
      {text && <textarea class="share-text" readOnly value={text} aria-label={t("The text")} />}
      {!picture && !text && <p>{files.map((file) => file.name).join(", ")}</p>}
    </Sheet>
  );
}
