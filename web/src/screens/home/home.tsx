// The first screen. It leads with checking a hand until a night is stored, and then with the group.
import { useEffect, useState } from "preact/hooks";
import { asApiError } from "../../api";
import { LanguageButton } from "../../features/language/language-button";
import {
  groupInWords,
  type NewestNight,
  newestNight,
  playAgain,
} from "../../features/nights/play-again";
import { t, withCommas } from "../../lib/i18n";
import { platform } from "../../lib/platform";
import { go } from "../../lib/router";
import { lastTable, lastTableIsLive } from "../../sync/receive-table";
import { Tile } from "../../tiles";
import { Button, Grid, Screen } from "../../ui";
import { Nights, StillToPay, useRecentNights } from "./recent-nights";
import "./home.css";

const TITLE = "Mahjong Table Companion";
const FAN = ["1s", "5p", "7z", "9m", "2f"];

function Fan() {
  return (
    <div class="fan" aria-hidden="true">
      {FAN.map((name) => (
        <span key={name}>
          <Tile name={name} />
        </span>
      ))}
    </div>
  );
}

function SettingsButton() {
  return (
    <button type="button" class="bar-button" onClick={() => go("settings")}>
      {t("Settings")}
    </button>
  );
}

function FirstVisit() {
  useEffect(() => {
    document.title = TITLE;
  }, []);
  return (
    <main class="screen home first-visit">
      <div class="bar">
        <LanguageButton />
        <SettingsButton />
      </div>
      <div class="welcome">
        <Fan />
        <h1>{TITLE}</h1>
        <p class="motto">{t("Is it Mahjong? Who pays?")}</p>
        {platform.HomeExtras && <platform.HomeExtras />}
      </div>
      <div class="cream">
        <Button kind="main" icon="camera" onClick={() => go("hand")}>
          {t("Check a hand")}
        </Button>
        <Grid columns={2}>
          <Button onClick={() => go("start")}>{t("Keep score")}</Button>
          <Button onClick={() => go("tie")}>{t("Tied Mahjong")}</Button>
        </Grid>
        <div class="links">
          <Button kind="link" onClick={() => go("hand", { sample: "1" })}>
            {t("Try a sample")}
          </Button>
          <Button kind="link" onClick={() => go("learn")}>
            {t("Learn")}
          </Button>
        </div>
      </div>
    </main>
  );
}

interface GroupProps {
  token: string;
  names: string[];
  /** Undefined until the table has answered. Till then the button says what this phone kept. */
  night: NewestNight | undefined;
}

function WithAGroup({ token, names, night }: GroupProps) {
  const nights = useRecentNights();
  const isLive = night ? night.inPlay : lastTableIsLive();
  const footer = (
    <>
      <Button
        kind="main"
        class="again"
        detail={night ? groupInWords(night.offer) : withCommas(names)}
        onClick={() => playAgain(token)}
      >
        {isLive ? t("Back to your table") : t("Play again")}
      </Button>
      <Grid columns={2}>
        <Button onClick={() => go("hand")}>{t("Check a hand")}</Button>
        <Button onClick={() => go("start")}>{t("Keep score for a new group")}</Button>
      </Grid>
    </>
  );
  const felt = (
    <>
      <Fan />
      {platform.HomeExtras && <platform.HomeExtras />}
    </>
  );
  return (
    <Screen
      class="home with-a-group"
      title={TITLE}
      back="none"
      action={<SettingsButton />}
      felt={felt}
      footer={footer}
    >
      <StillToPay nights={nights} />
      <Nights nights={nights} />
      <div class="links">
        <Button kind="link" onClick={() => go("tie")}>
          {t("Tied Mahjong")}
        </Button>
        <Button kind="link" onClick={() => go("learn")}>
          {t("Learn")}
        </Button>
      </div>
    </Screen>
  );
}

export function Home() {
  const last = lastTable.value;
  const [night, setNight] = useState<NewestNight | "gone">();
  useEffect(() => {
    if (!last) return;
    newestNight(last.token).then(
      setNight,
      (error) => asApiError(error).status === 404 && setNight("gone"),
    );
  }, [last?.token]);
  if (!last || night === "gone") return <FirstVisit />;
  return <WithAGroup token={last.token} names={last.names} night={night} />;
}
