// The sheet for somebody who leaves early: their ante, what they pay or collect, and their seat.
import { useState } from "preact/hooks";
import { useAnswer } from "../../api";
import { t } from "../../lib/i18n";
import { go } from "../../lib/router";
import { money } from "../../state/money";
import { rules } from "../../state/rules";
import { nameOf, seatOf, table, token } from "../../state/table";
import { post, type TableEvent } from "../../sync/outbox";
import { Button, Card, Choice, prompt, Sheet, Switch, Waiting } from "../../ui";
import { transfersOf } from "../money/amounts";

type Next = "leaves" | "is replaced" | "plays on";

function CashOut({ player, done }: { player: number; done(): void }) {
  const view = table.value;
  const [name, seat] = [nameOf(player), seatOf(player)];
  const seated = view?.seats.filter((person) => person !== null).length ?? 0;
  const canLeave = seat === null || seated > rules.value.least_players;
  const [next, setNext] = useState<Next>(canLeave ? "leaves" : "is replaced");
  const [anteBack, setAnteBack] = useState(true);
  const asked = useAnswer("tables.leaving", { token: token.value ?? "", player }, view?.revision);
  const title = t("Cash out {name}", { name });
  if (!asked.last) {
    return (
      <Sheet title={title} onClose={done}>
        <Waiting {...asked} />
      </Sheet>
    );
  }
  // Whoever takes a seat takes its ante and markers with it.
  const ante = next === "leaves" ? asked.last.ante : 0;
  const getsAnte = ante > 0 && anteBack;
  const coins = getsAnte ? asked.last.cash_out_with_ante : asked.last.cash_out;

  async function enter(isPaid: boolean): Promise<void> {
    const events: TableEvent[] = [];
    if (ante > 0) events.push({ kind: "release_ante", player, back: anteBack });
    if (next === "leaves" && seat !== null) events.push({ kind: "leave", player });
    // Last, so that the card on every phone names these coins.
    if (isPaid) events.push({ kind: "cash_out", player, transfers: transfersOf(coins) });
    if (events.length > 0 && !(await post(events, { seen: view?.revision }))) return;
    done();
    if (next === "is replaced") go("seats", { seat: String(seat) });
  }

  const anteHint = view?.cash ? t("Hand it over from the pot.") : t("It is counted in.");
  const footer = (
    <>
      <Button kind="main" disabled={asked.busy} onClick={() => enter(coins.length > 0)}>
        {coins.length > 0 ? t("Mark paid") : t("Done")}
      </Button>
      {coins.length > 0 && (
        <Button
          kind="link"
          disabled={asked.busy || next === "plays on"}
          onClick={() => enter(false)}
        >
          {t("Leave now, and pay later")}
        </Button>
      )}
    </>
  );
  const options: { value: Next; label: string; disabled?: boolean }[] = [
    { value: "leaves", label: t("Stays empty"), disabled: !canLeave },
    { value: "is replaced", label: t("Someone takes it") },
    { value: "plays on", label: t("{name} plays on", { name }) },
  ];
  return (
    <Sheet title={title} onClose={done} footer={footer}>
      {coins.map(({ words }) => (
        <Card key={words} class="transfer">
          <strong>{words}</strong>
        </Card>
      ))}
      {coins.length === 0 && !getsAnte && (
        <p>{t("{name} has nothing to pay or collect.", { name })}</p>
      )}
      {asked.last.ante > 0 && (
        <Switch
          label={t("The {amount} ante goes back", { amount: money(asked.last.ante) })}
          hint={getsAnte ? anteHint : t("It stays in the jai alai.")}
          checked={getsAnte}
          disabled={ante === 0}
          onChange={setAnteBack}
        />
      )}
      {seat !== null && (
        <Choice label={t("And the seat?")} options={options} value={next} onChange={setNext} />
      )}
    </Sheet>
  );
}

export function cashOut(player: number): Promise<unknown> {
  return prompt((done) => <CashOut player={player} done={() => done()} />);
}
