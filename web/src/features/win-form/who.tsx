// The rows of names that say who won and who threw.
import "./win.css";
import { t } from "../../lib/i18n";
import { Button, Choice, Name, type Option } from "../../ui";
import { nameAt, type TableContext } from "../hand-model/table-context";
import { type WinDraft, withWinner } from "../hand-model/win-draft";

export function peopleOptions(people: number[], context: TableContext): Option<number>[] {
  return people.map((person) => ({ value: person, label: <Name>{nameAt(context, person)}</Name> }));
}

interface Props {
  draft: WinDraft;
  context: TableContext;
  /** In the order of their buttons. */
  people: number[];
  set(change: Partial<WinDraft>): void;
}

/**
 * The winner's own place in the second row holds "Bunot", so that nobody's button moves when the
 * winner changes. Until there is a winner, it stands above the row.
 */
export function WhoRows({ draft, context, people, set }: Props) {
  const { winner, discarder } = draft;
  const selfDrawn = context.rules.words.self_drawn;
  const options = peopleOptions(people, context);
  const throwers = options.map(
    (option): Option<number | null> =>
      option.value === winner ? { value: null, label: selfDrawn } : option,
  );
  return (
    <div class="who-rows">
      <Choice
        label={t("Who won?")}
        options={options}
        value={winner}
        onChange={(person) => set(withWinner(draft, person))}
      />
      <Choice
        label={t("Who threw it?")}
        options={throwers}
        value={discarder}
        onChange={(person) => set({ discarder: person })}
      >
        {winner === undefined && (
          <Button
            kind="link"
            class="beside-label pill"
            pressed={discarder === null}
            onClick={() => set({ discarder: null })}
          >
            {selfDrawn}
          </Button>
        )}
      </Choice>
    </div>
  );
}
