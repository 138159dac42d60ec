// Sheets that ask for a player, a count of flowers or a name.
import { useState } from "preact/hooks";
import { t } from "../../lib/i18n";
import { nameOf } from "../../state/table";
import { ask, Button, Field, Grid, prompt, Sheet } from "../../ui";

export function askForPerson(title: string, people: (number | null)[]) {
  const choices = people.flatMap((value) =>
    value === null ? [] : [{ value, label: nameOf(value) }],
  );
  return ask({ title, columns: 2, choices });
}

export function askForFlowers(most: number) {
  return prompt<number>((done) => (
    <Sheet title={t("How many flowers?")} onClose={() => done()}>
      <Grid columns={6}>
        {Array.from({ length: most + 1 }, (_, count) => (
          <Button key={count} onClick={() => done(count)}>
            {count}
          </Button>
        ))}
      </Grid>
    </Sheet>
  ));
}

/** Asks for a name. The sheet stays open, with what was typed, until `enter` returns true. */
export function askForName(
  title: string,
  first: string,
  enter: (name: string) => Promise<boolean>,
) {
  return prompt<true>(function Naming(done) {
    const [name, setName] = useState(first);
    async function submit(): Promise<void> {
      if (await enter(name)) done(true);
    }
    const footer = (
      <Button kind="main" disabled={!name.trim()} onClick={submit}>
        {t("Done")}
      </Button>
    );
    return (
      <Sheet title={title} onClose={() => done()} footer={footer}>
        <Field
          label={t("Name")}
          value={name}
          maxLength={40}
          capitalize="words"
          onInput={setName}
          onEnter={submit}
        />
      </Sheet>
    );
  });
}
