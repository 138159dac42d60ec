// Asks before a table that plays for fun starts to play for money, and gets the names that it needs.
import { useState } from "preact/hooks";
import type { TableView } from "../../api/types.gen";
import { t } from "../../lib/i18n";
import type { TableEvent } from "../../sync/outbox";
import { Button, Field, prompt, Sheet } from "../../ui";

function MoneySheet({ view, done }: { view: TableView; done(renames?: TableEvent[]): void }) {
  const [names, setNames] = useState<Record<number, string>>({});
  const unnamed = view.players.flatMap(({ name, named, seat }, player) =>
    named || seat === null ? [] : [{ player, label: name, typed: names[player] ?? "" }],
  );
  const renames = unnamed.map(
    ({ player, typed }): TableEvent => ({ kind: "rename", player, name: typed.trim() }),
  );
  const footer = (
    <>
      <Button onClick={() => done()}>{t("No, go back")}</Button>
      <Button
        kind="main"
        disabled={unnamed.some(({ typed }) => !typed.trim())}
        onClick={() => done(renames)}
      >
        {t("Yes, for money")}
      </Button>
    </>
  );
  return (
    <Sheet title={t("Play for money?")} onClose={() => done()} footer={footer}>
      <p>{t("This table has been playing for fun. Does everybody agree?")}</p>
      {unnamed.map(({ player, label, typed }) => (
        <Field
          key={player}
          label={label}
          placeholder={t("Name")}
          capitalize="words"
          maxLength={40}
          value={typed}
          onInput={(name) => setNames({ ...names, [player]: name })}
        />
      ))}
    </Sheet>
  );
}

/** Returns the events that name the unnamed players, or undefined if the answer is no. */
export function askToPlayForMoney(view: TableView): Promise<TableEvent[] | undefined> {
  return prompt<TableEvent[]>((done) => <MoneySheet view={view} done={done} />);
}
