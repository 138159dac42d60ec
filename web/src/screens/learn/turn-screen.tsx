// Lists the steps of a turn in the table's game, with example tiles.
import { useAnswer } from "../../api";
import { t } from "../../lib/i18n";
import { rules } from "../../state/rules";
import { asGroups, HandView } from "../../tiles";
import { Screen, Waiting } from "../../ui";

export function TurnScreen() {
  const { answer, error, retry } = useAnswer("referee.turn", { rules: rules.value.rules });
  return (
    <Screen title={t("How a turn works")} class="learn">
      {!answer && <Waiting error={error} retry={retry} />}
      <ol class="steps">
        {answer?.steps.map(({ title, says, example }) => (
          <li key={title}>
            <h2>{title}</h2>
            <p>{says}</p>
            {example.length > 0 && <HandView groups={asGroups(example)} size="small" />}
          </li>
        ))}
      </ol>
    </Screen>
  );
}
