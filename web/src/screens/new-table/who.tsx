import { t } from "../../lib/i18n";
import { Choice, Field } from "../../ui";
import { changePlan, plan, playerNames } from "./plan";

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
