// Takes a link's night into the app, and goes to its table. Unlike the link, it needs the engine.
import { useEffect, useState } from "preact/hooks";
import { takeOverScore } from "../../features/sharing/take-night";
import { t } from "../../lib/i18n";
import { goHome, openTable, type Params, replace } from "../../lib/router";
import { Button, Screen, Waiting } from "../../ui";

export function TakeNight({ params }: { params: Params }) {
  const code = params.n ?? "";
  const [error, setError] = useState<Error>();
  const backToTheLink = () => replace("night", { n: code });

  useEffect(() => {
    let isShown = true;
    takeOverScore(code).then((token) => {
      if (!isShown) return;
      if (token === undefined) return backToTheLink();
      goHome();
      openTable(token);
    }, setError);
    return () => {
      isShown = false;
    };
  }, [code]);

  return (
    <Screen
      title={t("Keep score")}
      footer={error && <Button onClick={backToTheLink}>{t("Back to the link")}</Button>}
    >
      <Waiting error={error} />
    </Screen>
  );
}
