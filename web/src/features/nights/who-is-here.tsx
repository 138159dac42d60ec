// The next night's seats, where a tap on a name puts somebody else there.
import { useEffect, useRef, useState } from "preact/hooks";
import { t } from "../../lib/i18n";
import { Button, Field, Grid, Name, prompt, Sheet } from "../../ui";

/** Names by seat. Null is an empty seat, and "" somebody who gave no name. */
export type Seats = (string | null)[];

const LEAST_PLAYERS = 2;

interface SeatProps {
  seats: Seats;
  seat: number;
  /** The group's people who have no seat. */
  others: string[];
  done(name?: string | null): void;
}

function SeatSheet({ seats, seat, others, done }: SeatProps) {
  const [typed, setTyped] = useState("");
  const field = useRef<HTMLDivElement>(null);
  // With nobody to pick, a name must be typed. Otherwise the keyboard would cover the choices.
  useEffect(() => {
    if (others.length === 0) field.current?.querySelector("input")?.focus();
  }, []);

  const [name, sitter] = [typed.trim(), seats[seat] ?? null];
  const isTaken = seats.some(
    (other, place) => place !== seat && other && other.toLowerCase() === name.toLowerCase(),
  );
  const isReady = name !== "" && !isTaken;
  const submit = () => isReady && done(name);
  const canBeEmpty =
    sitter !== null && seats.filter((other) => other !== null).length > LEAST_PLAYERS;
  const footer = (
    <Button kind="main" disabled={!isReady} onClick={submit}>
      {t("Done")}
    </Button>
  );
  const title = sitter ? t("Who plays in place of {name}?", { name: sitter }) : t("Who sits here?");
  return (
    <Sheet title={title} onClose={() => done()} footer={footer}>
      <Grid columns={3}>
        {others.map((other) => (
          <Button key={other} onClick={() => done(other)}>
            <Name>{other}</Name>
          </Button>
        ))}
        {canBeEmpty && <Button onClick={() => done(null)}>{t("Nobody")}</Button>}
      </Grid>
      <div ref={field}>
        <Field
          label={t("Someone new")}
          value={typed}
          maxLength={40}
          capitalize="words"
          error={isTaken ? t("Two players are called {name}.", { name }) : undefined}
          onInput={setTyped}
          onEnter={submit}
        />
      </div>
    </Sheet>
  );
}

interface Props {
  seats: Seats;
  /** Everybody whom the group knows by name. */
  people: string[];
  onChange(seats: Seats): void;
}

export function WhoIsHere({ seats, people, onChange }: Props) {
  async function change(seat: number): Promise<void> {
    const others = people.filter((name) => !seats.includes(name));
    const name = await prompt<string | null>((done) => (
      <SeatSheet seats={seats} seat={seat} others={others} done={done} />
    ));
    if (name !== undefined)
      onChange(seats.map((sitter, place) => (place === seat ? name : sitter)));
  }
  function labelOf(name: string | null, seat: number): string {
    if (name === null) return t("Empty seat");
    const number = seats.slice(0, seat + 1).filter((other) => other !== null).length;
    return name || t("Player {number}", { number });
  }
  return (
    <fieldset>
      <legend class="label">{t("Who is here? Tap a name to change it.")}</legend>
      <Grid columns={4}>
        {seats.map((name, seat) => (
          <Button key={seat} class={name === null ? "muted" : ""} onClick={() => change(seat)}>
            {labelOf(name, seat)}
          </Button>
        ))}
      </Grid>
    </fieldset>
  );
}
