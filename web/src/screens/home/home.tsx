import { useEffect, useState } from "preact/hooks";
import { asApiError } from "../../api";
import { LanguageButton, LanguageRow } from "../../features/language/language-button";
import { openNightFile } from "../../features/nights/night-files";
import {
  groupInWords,
  type NewestNight,
  newestNight,
  playAgain,
} from "../../features/nights/play-again";
import { t } from "../../lib/i18n";
import { platform } from "../../lib/platform";
import { go } from "../../lib/router";
import { rulesIfKnown } from "../../state/rules";
import { lastTable } from "../../sync/receive-table";
import { Tile } from "../../tiles";
import { Button, Grid, Row, Sheet } from "../../ui";
import "./home.css";

const TITLE = "Mahjong Table Companion";
const FAN = ["1s", "5p", "7z", "9m", "2f"];

/** It shows the names that this phone kept at once, and the rest when the table has answered. */
function LastGroup({ token, names }: { token: string; names: string[] }) {
  const [night, setNight] = useState<NewestNight | "gone">();
  useEffect(() => {
    newestNight(token).then(
      setNight,
      (error) => asApiError(error).status === 404 && setNight("gone"),
    );
  }, [token]);
  if (night === "gone") return null;
  return (
    <Button
      class="again"
      detail={night ? groupInWords(night.offer) : names.join(", ")}
      onClick={() => playAgain(token)}
    >
      {night?.inPlay ? t("Back to your table") : t("Play again")}
    </Button>
  );
}

function Menu({ onClose }: { onClose(): void }) {
  return (
    <Sheet title={t("More")} onClose={onClose}>
      <Row
        icon="rules"
        title={t("House rules")}
        detail={rulesIfKnown.value?.name}
        onClick={() => go("house")}
      />
      <Row icon="book" title={t("Rule sheet")} onClick={() => go("sheet")} />
      <Row icon="scales" title={t("Who gets this discard?")} onClick={() => go("claim")} />
      <Row icon="dice" title={t("Dice")} onClick={() => go("dice")} />
      <Row icon="tile" title={t("Teach it your tiles")} onClick={() => go("teach")} />
      <Row icon="file" title={t("Open a night file")} onClick={openNightFile} />
      {platform.HomeMenu && <platform.HomeMenu />}
      <LanguageRow />
    </Sheet>
  );
}

export function Home() {
  const [menu, setMenu] = useState(false);
  useEffect(() => {
    document.title = TITLE;
  }, []);
  return (
    <main class="screen home">
      <div class="bar">
        <LanguageButton />
      </div>
      <div class="welcome">
        <div class="fan" aria-hidden="true">
          {FAN.map((name) => (
            <span key={name}>
              <Tile name={name} />
            </span>
          ))}
        </div>
        <h1>{TITLE}</h1>
        <p class="motto">{t("Is it Mahjong? Who pays?")}</p>
        {platform.HomeExtras && <platform.HomeExtras />}
      </div>
      <div class="cream">
        <Button kind="main" icon="camera" onClick={() => go("hand")}>
          {t("Check a hand")}
        </Button>
        {lastTable.value && <LastGroup {...lastTable.value} />}
        <Grid columns={2}>
          <Button onClick={() => go("start")}>{t("New table")}</Button>
          <Button onClick={() => go("tie")}>{t("Tied Mahjong")}</Button>
        </Grid>
        <div class="links">
          <Button kind="link" onClick={() => go("hand", { sample: "1" })}>
            {t("Try a sample")}
          </Button>
          <Button kind="link" onClick={() => go("learn")}>
            {t("Learn")}
          </Button>
          <Button kind="link" onClick={() => setMenu(true)}>
            {t("More")}
          </Button>
        </div>
      </div>
      {menu && <Menu onClose={() => setMenu(false)} />}
    </main>
  );
}
