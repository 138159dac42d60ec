// Above every screen: a browser that will not do, the first download, or a table in trouble.

import { t } from "../../lib/i18n";
import { table } from "../../state/table";
import { connectionError } from "../../sync/receive-table";
import { Progress } from "../../ui";
import { downloading } from "./engine/download";
import { cannotRun, whyNotHere, whyStopped } from "./engine/transport";

const megabytes = (bytes: number) => (bytes / 1e6).toFixed(1);

function Alarm({ words }: { words: string }) {
  return (
    <p class="alarm" role="alert">
      {words}
    </p>
  );
}

export function Banner() {
  if (cannotRun.value) return <Alarm words={whyNotHere()} />;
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
