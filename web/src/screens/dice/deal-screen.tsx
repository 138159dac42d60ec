// The deal, one drawn step at a time, for this hand's dice or else for an example roll.
import "./dice.css";
import { useState } from "preact/hooks";
import { useAnswer } from "../../api";
import { t } from "../../lib/i18n";
import { back } from "../../lib/router";
import { names } from "../../state/table";
import { Button, Choice, Grid, Name, Screen, Waiting } from "../../ui";
import { DealPicture } from "./deal-picture";
import { diceRequest, rollsThisHand } from "./rolls";

const FINDING_THE_WALL = 1; // the step that first uses the dice

export function DealScreen() {
  const [place, setPlace] = useState(0);
  const [wall, setWall] = useState<number | null>(null);
  const request = { ...diceRequest(rollsThisHand()), wall };
  const { last: deal, error, retry } = useAnswer("referee.deal", request);
  const step = deal?.steps[place] ?? deal?.steps.at(-1);
  if (!deal || !step || error) {
    return (
      <Screen title={t("The deal")}>
        <Waiting error={error} retry={retry} />
      </Screen>
    );
  }

  const count = deal.steps.length;
  const isLast = place >= count - 1;
  const footer = (
    <Grid columns={2}>
      <Button disabled={place === 0} onClick={() => setPlace(place - 1)}>
        {t("Previous")}
      </Button>
      <Button kind="main" onClick={isLast ? back : () => setPlace(place + 1)}>
        {isLast ? t("Done") : t("Next")}
      </Button>
    </Grid>
  );
  const walls = deal.walls_to_pick.map((value) => ({
    value,
    label: <Name>{names.value[value]}</Name>,
  }));
  const total = deal.dice.reduce((sum, die) => sum + die, 0);
  return (
    <Screen
      title={t("The deal")}
      subtitle={t("{step} of {count}", { step: Math.min(place + 1, count), count })}
      felt={<DealPicture deal={deal} step={step} showDice={place >= FINDING_THE_WALL} />}
      footer={footer}
    >
      <div class="stack" aria-live="polite">
        <h2>{step.title}</h2>
        <p>
          {place === FINDING_THE_WALL && deal.is_example && (
            <>{t("Say the dice make {total}.", { total })} </>
          )}
          {step.says}
        </p>
      </div>
      {place === FINDING_THE_WALL && walls.length > 1 && (
        <Choice
          label={t("Whose wall?")}
          hideLabel
          options={walls}
          value={deal.wall}
          onChange={setWall}
        />
      )}
    </Screen>
  );
}
