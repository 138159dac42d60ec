// "How do you play?": the game, and a switch for each thing that families play differently.
import { useState } from "preact/hooks";
import { call, useAnswer } from "../../api";
import type { GameChoice, SwitchView } from "../../api/types.gen";
import { putAside, setAside } from "../../features/rules/set-aside";
import { StartingPoints } from "../../features/rules/starting-points";
import { t } from "../../lib/i18n";
import { adoptRules, rules } from "../../state/rules";
import { Button, Choice, Notice, Switch, toast, Waiting } from "../../ui";
import { changeRules } from "./plan";

function chooseGame(game: GameChoice): Promise<void> {
  return changeRules(async (current) => {
    if (game.id === current.game) return current;
    putAside(current);
    return call("house.describe", { rules: game.rules });
  });
}

function flip({ id, label, has_own_prices }: SwitchView, on: boolean): Promise<void> {
  return changeRules(async (current) => {
    const changed = await call("house.change", { rules: current.rules, switches: { [id]: on } });
    if (has_own_prices) {
      putAside(current);
      const undo = { label: t("Undo"), run: () => adoptRules(current) };
      toast(t("Your own prices for {name} are off.", { name: label }), undo);
    }
    return changed;
  });
}

export function HowYouPlay() {
  const [choosing, setChoosing] = useState(false);
  const asked = useAnswer("house.set_up", { rules: rules.value.rules, earlier: setAside.value });
  if (!asked.last) return <Waiting {...asked} />;
  const { games, switches } = asked.last;
  const { game, warning, name } = rules.value;
  return (
    <>
      <Choice
        label={t("Which game?")}
        hideLabel
        options={games.map((each) => ({ value: each.id, label: each.name }))}
        value={game}
        onChange={(id) => Promise.all(games.filter((each) => each.id === id).map(chooseGame))}
      />
      <div>
        {switches.map((each) => (
          <Switch
            key={each.id}
            label={each.label}
            hint={each.means}
            checked={each.on}
            onChange={(on) => flip(each, on)}
          />
        ))}
      </div>
      {warning && <Notice tone="ask">{warning}</Notice>}
      <Button kind="link" detail={name} onClick={() => setChoosing(true)}>
        {t("Start from a rulebook or saved rules")}
      </Button>
      {choosing && (
        <StartingPoints
          current={rules.value.rules}
          atTable={false}
          onPick={adoptRules}
          onClose={() => setChoosing(false)}
        />
      )}
    </>
  );
}
