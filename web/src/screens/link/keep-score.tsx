// The foot of a link that holds its night: the way to take over the score.
import { useEffect, useState } from "preact/hooks";
import { learnFromLink } from "../../features/sharing/take-night";
import { keepsScoreFor } from "../../features/sharing/this-phone";
import { inChatApp } from "../../lib/chat-app";
import { t } from "../../lib/i18n";
import { platform } from "../../lib/platform";
import { go } from "../../lib/router";
import { Button } from "../../ui";

/** A phone that has kept this group's score takes the link's news in by itself. */
function useNews(code: string, group: string): string {
  const [news, setNews] = useState("");
  useEffect(() => {
    if (!keepsScoreFor(group) || inChatApp) return;
    learnFromLink(code).then(setNews, (error: Error) => setNews(error.message));
  }, [code]);
  return news;
}

export function KeepScore({ code, group }: { code: string; group: string }) {
  const news = useNews(code, group);
  return (
    <>
      {news && (
        <p class="muted small centred" role="status">
          {news}
        </p>
      )}
      <Button onClick={() => go("take-night", { n: code })}>
        {platform.kind === "phone" ? t("Keep score on this phone") : t("Keep score here")}
      </Button>
    </>
  );
}
