// The Seats screen: swap, rename, seat a newcomer, or leave.
import { useState } from "preact/hooks";
import type { TableView } from "../../api/types.gen";
import { cashOut } from "../../features/entries/cash-out";
import { confirmEntry } from "../../features/entries/confirm-entry";
import { askForName } from "../../features/entries/prompts";
import { WaitingEntries } from "../../features/entries/waiting-entries";
import { Seating } from "../../features/money/seating";
import { t } from "../../lib/i18n";
import { back, type Params } from "../../lib/router";
import { rules } from "../../state/rules";
import { nameOf, table } from "../../state/table";
import { moment, post, type TableEvent } from "../../sync/outbox";
import { queued } from "../../sync/queue";
import { canAnswerNow } from "../../sync/receive-table";
import { Bar, Button, Grid, Name, Row, Sheet } from "../../ui";
import { Result } from "./result";

function People(props: { label: string; people: number[]; onPick(person: number): unknown }) {
  if (props.people.length === 0) return null;
  return (
    <fieldset>
      <legend class="label">{props.label}</legend>
      <Grid columns={3}>
        {props.people.map((person) => (
          <Button key={person} onClick={() => props.onPick(person)}>
            <Name>{nameOf(person)}</Name>
          </Button>
        ))}
      </Grid>
    </fieldset>
  );
}

function SeatSheet({ view, seat, onClose }: { view: TableView; seat: number; onClose(): void }) {
  // The sheet is about whoever sat here when it opened.
  const [{ player, began }] = useState({ player: view.seats[seat] ?? null, began: moment() });
  const others = view.seats.flatMap((other) => (other === null || other === player ? [] : [other]));
  const resting = view.players.flatMap((each, person) => (each.seat === null ? [person] : []));
  const canSpare = others.length >= rules.value.least_players;

  function enter(event: TableEvent): Promise<boolean> {
    onClose();
    return post(event, began);
  }
  const sit = (name: string) => enter({ kind: "sit", name, seat, replaces: player });
  const welcome = (
    <>
      <People
        label={t("Give the seat to")}
        people={resting}
        onPick={(person) => sit(nameOf(person))}
      />
      <Row
        icon="plus"
        title={t("Someone new sits here")}
        onClick={() => askForName(t("Someone new"), "", sit)}
      />
    </>
  );

  if (player === null) {
    return (
      <Sheet title={t("Empty seat")} onClose={onClose}>
        <People
          label={t("Move here")}
          people={others}
          onPick={(mover) => enter({ kind: "move", player: mover, seat })}
        />
        {welcome}
      </Sheet>
    );
  }
  const name = nameOf(player);
  const rename = () =>
    askForName(t("Rename"), name, (better) => enter({ kind: "rename", player, name: better }));
  async function leave(leaver: number): Promise<void> {
    onClose();
    // Cashing out needs the table's answer. Out of its reach, only the leaving is entered.
    if (view.for_money && canAnswerNow.value) await cashOut(leaver);
    else await confirmEntry(t("Leave the table"), { kind: "leave", player: leaver }, began);
  }
  return (
    <Sheet title={name} onClose={onClose}>
      <People
        label={t("Swap seats with")}
        people={others}
        onPick={(other) => enter({ kind: "swap", player, other })}
      />
      {welcome}
      <Row icon="pencil" title={t("Rename")} onClick={rename} />
      {canSpare && (
        <Row
          icon="clock"
          title={t("Sit this hand out")}
          onClick={() => enter({ kind: "sit_out", player })}
        />
      )}
      {canSpare && <Row icon="minus" title={t("Leave the table")} onClick={() => leave(player)} />}
    </Sheet>
  );
}

/** With `seat` in its address, it opens on that seat's sheet. */
export function Seats({ params }: { params: Params }) {
  const [open, setOpen] = useState(params.seat ? Number(params.seat) : null);
  const [began] = useState(moment);
  const view = table.value;
  if (!view) return null;

  function inSeat(seat: number) {
    const person = view?.seats[seat] ?? null;
    return (
      <button
        type="button"
        class={`seat ${person === null ? "empty" : ""}`}
        onClick={() => setOpen(seat)}
      >
        <Name class="name">{person === null ? t("Empty seat") : nameOf(person)}</Name>
      </button>
    );
  }
  let card = (
    <section class="result">
      <h2>{t("Tap a seat to change it")}</h2>
      {view.for_money && (
        <p class="muted">{t("Two players who swap seats keep their money and markers.")}</p>
      )}
    </section>
  );
  if (view.revision > began.seen) card = <Result view={view} />;
  if (queued.value.length > 0) card = <WaitingEntries />;
  return (
    <main class="screen table">
      <Bar title={t("Seats")} />
      <div class="mat">
        <Seating inSeat={inSeat} />
        {card}
      </div>
      <div class="dock">
        <Button kind="main" onClick={back}>
          {t("Done")}
        </Button>
      </div>
      {open !== null && <SeatSheet view={view} seat={open} onClose={() => setOpen(null)} />}
    </main>
  );
}
