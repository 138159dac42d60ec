// Learn's menu.
import "./learn.css";
import { handOverPhoto, takePhoto } from "../../features/hand-photo/take-photo";
import { t } from "../../lib/i18n";
import { go } from "../../lib/router";
import { rules } from "../../state/rules";
import { HandView } from "../../tiles";
import { Button, Grid, Row, Screen } from "../../ui";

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
        icon="pencil"
        title={t("What would you throw?")}
        detail={t("Practice hands, with the answer")}
        onClick={() => go("learn-practice")}
      />
      <Grid columns={2}>
        <Button onClick={() => go("learn-chart")}>{t("All the tiles")}</Button>
        <Button onClick={() => go("deal")}>{t("The deal")}</Button>
        <Button onClick={() => go("learn-turn")}>{t("How a turn works")}</Button>
        <Button onClick={() => go("learn-ambitions")}>{rules.value.words.ambitions}</Button>
        <Button onClick={() => go("claim")}>{t("Who gets this discard?")}</Button>
        <Button onClick={() => go("sheet")}>{t("Rule sheet")}</Button>
      </Grid>
    </Screen>
  );
}
