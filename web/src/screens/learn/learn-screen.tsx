import "./learn.css";
import { handOverPhoto, takePhoto } from "../../features/hand-photo/take-photo";
import { t } from "../../lib/i18n";
import { go } from "../../lib/router";
import { HandView } from "../../tiles";
import { Row, Screen } from "../../ui";

async function askWhatItIs(): Promise<void> {
  const photo = await takePhoto("tiles");
  if (!photo) return;
  handOverPhoto(photo);
  go("learn-tile");
}

export function LearnScreen() {
  const groups = [
    { tiles: ["2p", "3p", "4p"], caption: t("chow") },
    { tiles: ["7m", "7m", "7m"], caption: t("pong") },
    { tiles: ["1s", "1s"], caption: t("pair") },
  ];
  return (
    <Screen title={t("Learn")} class="learn" felt={<HandView groups={groups} />}>
      <Row
        icon="camera"
        title={t("What is this tile?")}
        detail={t("Photograph one, or a few")}
        onClick={askWhatItIs}
      />
      <Row
        icon="help"
        title={t("Help with my hand")}
        detail={t("What to throw, and what you need. Only you see it.")}
        onClick={() => go("help")}
      />
      <Row
        icon="tile"
        title={t("All the tiles")}
        detail={t("Their names, and the ones that fool people")}
        onClick={() => go("learn-chart")}
      />
      <Row icon="clock" title={t("How a turn works")} onClick={() => go("learn-turn")} />
      <Row icon="scales" title={t("Who gets this discard?")} onClick={() => go("claim")} />
      <Row icon="book" title={t("Rule sheet")} onClick={() => go("sheet")} />
    </Screen>
  );
}
