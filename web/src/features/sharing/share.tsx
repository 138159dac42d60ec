import { useRef } from "preact/hooks";
import { t } from "../../lib/i18n";
import { Button, Row, Sheet, toast } from "../../ui";
import { saveNight } from "../nights/night-files";

export function ShareSheet({ summary, onClose }: { summary: string; onClose(): void }) {
  const text = useRef<HTMLPreElement>(null);
  // The clipboard API needs HTTPS; copying a selection does not.
  function copy(): void {
    if (text.current) getSelection()?.selectAllChildren(text.current);
    const copied = document.execCommand("copy");
    toast(
      copied ? t("Copied. Paste it into your chat.") : t("Press and hold the text to copy it."),
    );
  }
  const footer = (
    <Button kind="main" onClick={copy}>
      {t("Copy for the chat")}
    </Button>
  );
  return (
    <Sheet title={t("Share")} onClose={onClose} footer={footer}>
      <pre ref={text} class="card summary">
        {summary}
      </pre>
      <Row
        icon="file"
        title={t("Save the night file")}
        detail={t("It opens in any companion.")}
        onClick={() => saveNight("night")}
      />
      <Row icon="chart" title={t("Save a spreadsheet (CSV)")} onClick={() => saveNight("csv")} />
    </Sheet>
  );
}
