// The strip above every screen: an unsupported browser, a failing table, or the first download.
import type { ComponentChildren } from "preact";
import { t } from "../../lib/i18n";
import { table } from "../../state/table";
import { connectionError } from "../../sync/receive-table";
import { Button, Progress } from "../../ui";
import { downloading, switchToPublishedVersion, whyStopped } from "./engine/download";
import { errorFor } from "./engine/failures";
import { cannotRun, whyItCannotRun } from "./engine/support";
import { isStoreLost } from "./engine/transport";
import { reload } from "./reload";

const megabytes = (bytes: number) => (bytes / 1e6).toFixed(1);

function Alarm({ words, children }: { words: string; children?: ComponentChildren }) {
  return (
    <div class="alarm" role="alert">
      <p>{words}</p>
      {children}
    </div>
  );
}

export function Banner() {
  if (cannotRun.value) return <Alarm words={whyItCannotRun()} />;
  if (isStoreLost.value) {
    return (
      <Alarm words={errorFor("store-lost").message}>
        <Button onClick={reload}>{t("Restart")}</Button>
      </Alarm>
    );
  }
  if (downloading.value?.stopped === "outdated") {
    return (
      <Alarm words={whyStopped()}>
        <Button onClick={switchToPublishedVersion}>{t("Update")}</Button>
      </Alarm>
    );
  }
  if (connectionError.value && table.value) return <Alarm words={connectionError.value.message} />;
  if (!downloading.value) return null;
  const { bytes, of, stopped } = downloading.value;
  const sizes = { done: megabytes(bytes), all: megabytes(of) };
  const label = stopped ? whyStopped() : t("Downloading, once: {done} of {all} MB", sizes);
  return (
    <div class="downloading">
      <Progress label={label} fraction={bytes / of} />
    </div>
  );
}
