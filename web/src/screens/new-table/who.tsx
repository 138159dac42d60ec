// The first step: how many play, and their names.
import { t } from "../../lib/i18n";
import { ask, Choice, Field } from "../../ui";
import { changePlan, plan, playerNames } from "./plan";

/** Points out a name that was left blank beside others. Returns whether to go on. */
export async function confirmBlankNames(): Promise<boolean> {
  const names = playerNames();
  const given = names.filter(Boolean);
  if (given.length === 0 || given.length === names.length) return true;
  const choices = [{ value: "add", label: t("Add the name") }];
  if (given.length >= 2) {
    choices.push({ value: "fewer", label: t("We are {count} players", { count: given.length }) });
  }
  choices.push({ value: "blank", label: t("Leave it blank") });
  const title = t("Player {number} has no name", { number: names.indexOf("") + 1 });
  const answer = await ask({ title, choices });
  if (answer === "fewer") {
    changePlan({ players: [...given, "", ""].slice(0, 4), count: given.length });
  }
  return answer === "fewer" || answer === "blank";
}

export function Who({ named }: { named: boolean }) {
  const { players, count = 4, name = "" } = plan.value;
  function rename(seat: number, typed: string): void {
    changePlan({ players: players.map((other, place) => (place === seat ? typed : other)) });
  }
  return (
    <>
      <Choice
        label={t("How many players?")}
        options={[2, 3, 4].map((value) => ({ value, label: String(value) }))}
        value={count}
        onChange={(value) => changePlan({ count: value })}
      />
      <p class="label">{t("In turn order, each to the right of the last")}</p>
      {playerNames().map((_, seat) => (
        <Field
          key={seat}
          label={t("Player {number}", { number: seat + 1 })}
          placeholder={t("Player {number}", { number: seat + 1 })}
          hideLabel
          capitalize="words"
          maxLength={40}
          value={players[seat] ?? ""}
          onInput={(typed) => rename(seat, typed)}
        />
      ))}
      <p class="muted small">{t("Names are only needed if you play for money.")}</p>
      {!named && (
        <Field
          label={t("A name for the table, if you like")}
          placeholder={t("Sunday table")}
          capitalize="sentences"
          maxLength={40}
          value={name}
          onInput={(typed) => changePlan({ name: typed })}
        />
      )}
    </>
  );
}
