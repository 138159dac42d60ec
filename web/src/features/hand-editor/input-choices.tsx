// An empty hand: how to lay it out, and the ways to enter it.
import type { Description } from "../../api/types.gen";
import { t } from "../../lib/i18n";
import { HandView } from "../../tiles";
import { BarButton, Button, Grid } from "../../ui";
import type { Editing } from "./editing";

/** An example hand on the felt, laid out as a photo should show it. */
export function LayoutGuide({ rules }: { rules: Description }) {
  const sets = [
    ["4m", "5m", "6m"],
    ["2p", "3p", "4p"],
    ["6p", "7p", "8p"],
  ].slice(0, rules.sets - 2);
  const row = [...sets.flat(), "9s", "9s", "4s", "5s"];
  return (
    <div
      class="layout-guide"
      role="img"
      aria-label={t(
        "Lay exposed sets and flowers above the concealed tiles, and the winning tile apart.",
      )}
    >
      <div class="spread">
        <HandView groups={[{ tiles: ["1m", "2m", "3m"], caption: t("exposed sets") }]} />
        <HandView groups={[{ tiles: ["1f", "2f", "7f"], caption: t("flowers") }]} />
      </div>
      <div class="spread">
        <HandView groups={[{ tiles: row, caption: t("concealed tiles") }]} />
        <HandView groups={[{ tiles: ["6s"], winning: 0, caption: t("winning tile") }]} />
      </div>
    </div>
  );
}

export function InputChoices({ editing: { camera, open, read } }: { editing: Editing }) {
  return (
    <>
      <Grid columns={2}>
        <Button icon="tile" onClick={() => open("keypad")}>
          {t("Tap in the tiles")}
        </Button>
        <Button icon="picture" onClick={() => camera.choose(read)}>
          {t("Choose a photo")}
        </Button>
      </Grid>
      <Button kind="main" icon="camera" onClick={() => camera.take(read)}>
        {t("Take a photo")}
      </Button>
    </>
  );
}

export function RetakeButton({ editing: { hand, camera, read } }: { editing: Editing }) {
  const label = hand.photo ? t("Retake") : t("Photo");
  return <BarButton icon="camera" label={label} showLabel onClick={() => camera.take(read)} />;
}
