// The start of a hand, in two steps: who is mano, then where the wall is broken.
import { useState } from "preact/hooks";
import { type AnswerOf, useAnswer } from "../../api";
import { t } from "../../lib/i18n";
import { back, go } from "../../lib/router";
import { rules } from "../../state/rules";
import { facts, names, personAt, table } from "../../state/table";
import { moment, post, type TableEvent } from "../../sync/outbox";
import { BarButton, Button, Card, Choice, Label, Name, Screen, Spacer, Waiting } from "../../ui";
import { Roll } from "./roll";
import {
  changeRolls,
  diceRequest,
  expectMano,
  forgetRolls,
  likelyRoller,
  rollsThisHand,
} from "./rolls";
import "./dice.css";

type Answer = AnswerOf<"referee.dice">;
const STACKS = 18;

/** Draws the broken wall as its owner sees it, so the count runs from the right. */
function Wall({ stack }: { stack: number }) {
  return (
    <span class="wall" role="img" aria-label={t("Break at stack {stack}", { stack })}>
      {Array.from({ length: STACKS }, (_, place) => (
        <i key={place} class={STACKS - place === stack ? "break" : ""} />
      ))}
    </span>
  );
}

function eventsOf({ mano, wall_break }: Answer): TableEvent[] {
  const events: TableEvent[] = [];
  const player = personAt(mano);
  if (player !== null && mano !== facts.value?.dealer) events.push({ kind: "mano", player });
  // Dice that are corrected must take the doubles off again.
  if (rules.value.uses_doubles && wall_break && wall_break.doubles !== facts.value?.doubles) {
    events.push({ kind: "doubles", rolled: wall_break.doubles });
  }
  return events;
}

export function Dice() {
  const [began] = useState(moment);
  const rolls = rollsThisHand();
  const setStep = (step: "mano" | "wall") => changeRolls({ step });
  const { step } = rolls;
  const away = facts.value?.away ?? [];
  const { answer, last, error, retry } = useAnswer("referee.dice", diceRequest(rolls));
  if (!last || error) {
    return (
      <Screen title={t("Dice")}>
        <Waiting error={error} retry={retry} />
      </Screen>
    );
  }

  const atTable = table.value !== null && !table.value.ended;
  async function done(): Promise<void> {
    const events = atTable && answer ? eventsOf(answer) : [];
    if (events.length > 0 && answer) expectMano(answer.mano);
    if (events.length > 0 && !(await post(events, began))) return;
    back();
    if (atTable) setStep("mano");
    else forgetRolls();
  }

  const footer =
    step === "mano" ? (
      <Button kind="main" onClick={() => setStep("wall")}>
        {t("Break the wall")}
      </Button>
    ) : (
      <Button kind="main" disabled={!answer} onClick={done}>
        {atTable ? t("Tell the table") : t("Done")}
      </Button>
    );
  const seats = names.value.flatMap((name, value) =>
    away.includes(value) ? [] : [{ value, label: <Name>{name}</Name> }],
  );
  return (
    <Screen
      title={t("Dice")}
      onBack={step === "wall" ? () => setStep("mano") : back}
      action={<BarButton icon="book" label={t("The deal")} showLabel onClick={() => go("deal")} />}
      footer={footer}
    >
      <h2 class="headline red" aria-live="polite">
        {last.mano_says}
      </h2>
      {step === "mano" ? (
        <>
          <p class="muted">{last.choosing}</p>
          <Spacer />
          <Choice
            label={last.rolls_for_mano ? t("Who rolls?") : t("Who is it?")}
            options={seats}
            value={rolls.seat ?? (last.rolls_for_mano ? likelyRoller() : last.mano)}
            onChange={(seat) => changeRolls({ seat })}
          />
          {last.rolls_for_mano && <Label>{t("Their roll, if there is one")}</Label>}
          {last.rolls_for_mano && (
            <Roll dice={rolls.forMano} onChange={(forMano) => changeRolls({ forMano })} />
          )}
        </>
      ) : (
        <>
          {last.wall_break && (
            <Card tone="chosen">
              <div role="status" class="stack where">
                {last.wall_break.says.map((line) => (
                  <p key={line}>{line}</p>
                ))}
              </div>
              <Wall stack={last.wall_break.stack} />
            </Card>
          )}
          <Spacer />
          <Label>{t("The roll for the wall")}</Label>
          <Roll dice={rolls.forWall} onChange={(forWall) => changeRolls({ forWall })} />
        </>
      )}
    </Screen>
  );
}
