// A win with no photo. `correct` names the entry that it replaces; `beside`, one of a past hand.
import { useState } from "preact/hooks";
import type { Description, EntryView, TableView } from "../../api/types.gen";
import { usePast } from "../../features/entries/past-table";
import { photographFor } from "../../features/hand-photo/take-photo";
import { Collect } from "../../features/win-form/collect";
import { WhoThrew, WhoWon } from "../../features/win-form/who";
import { t } from "../../lib/i18n";
import { back, type Params } from "../../lib/router";
import { rules as rulesNow } from "../../state/rules";
import { nameOf, table } from "../../state/table";
import { type Moment, moment, type TableEvent } from "../../sync/outbox";
import { BarButton, Notice, Screen, Waiting } from "../../ui";
import { draftOf, eventOf, newDraft, useWinDraft, type WinDraft } from "./draft";
import { Ambitions, Faan } from "./worth";

interface FormProps {
  title: string;
  rules: Description;
  seats: TableView["seats"];
  away: number[];
  first: () => WinDraft;
  /** Set for a past hand. */
  hand?: number;
  corrects?: EntryView;
}

/** Says so if another phone has ended the hand since this one began to enter it. */
function Overtaken({ began }: { began: Moment }) {
  const ending = table.value?.recent.find(
    ({ line, hand, event, voided_by }) =>
      line > began.seen &&
      hand === began.hand &&
      voided_by === null &&
      ["win", "tie", "draw"].includes(event?.kind ?? ""),
  );
  if (!ending) return null;
  return <Notice tone="ask">{t("Already entered: {words}", { words: ending.words })}</Notice>;
}

function WinForm({ title, rules, seats, away, first, hand, corrects }: FormProps) {
  const [draft, setDraft] = useWinDraft(first);
  const [began] = useState(() => ({ ...moment(), ...(hand === undefined ? {} : { hand }) }));
  const names = seats.map((person) => (person === null ? "" : nameOf(person)));
  const seatOf = (person: number) => (seats.includes(person) ? seats.indexOf(person) : null);
  const playing = seats.flatMap((person, seat) =>
    person === null || away.includes(seat) ? [] : [person],
  );
  const winner =
    draft.winner !== null && playing.includes(draft.winner) ? seatOf(draft.winner) : null;
  const discarder =
    typeof draft.discarder === "number" ? (seatOf(draft.discarder) ?? undefined) : draft.discarder;

  function chooseWinner(seat: number): void {
    const person = seats[seat] ?? null;
    const thrower = draft.discarder === person ? undefined : draft.discarder;
    const liable = draft.liable === person ? null : draft.liable;
    setDraft({ ...draft, winner: person, discarder: thrower, liable });
  }

  function photograph(): Promise<void> {
    const thrower = discarder === null ? "self" : discarder?.toString();
    return photographFor("hand", { winner: winner?.toString(), discarder: thrower });
  }

  const inFaan = rules.faan_rows.length > 0;
  const win = winner === null || discarder === undefined ? null : eventOf(draft, inFaan);
  const event: TableEvent | null =
    win && corrects ? { kind: "correct", line: corrects.line, event: win } : win;
  let lacking = t("How many faan?");
  if (discarder === undefined) lacking = t("Who threw it?");
  if (winner === null) lacking = t("Who won?");

  const isPast = hand !== undefined;
  const camera = <BarButton icon="camera" label={t("Photo")} showLabel onClick={photograph} />;
  const footer = (
    <Collect
      events={event && [event]}
      moment={began}
      lacking={lacking}
      onDone={isPast ? back : undefined}
    />
  );
  return (
    <Screen title={title} back="close" class="win" action={!isPast && camera} footer={footer}>
      {!isPast && <Overtaken began={began} />}
      <WhoWon names={names} away={away} winner={winner} onChange={chooseWinner} />
      <WhoThrew
        names={names}
        away={away}
        winner={winner}
        discarder={discarder}
        selfDrawn={rules.words.self_drawn}
        onChange={(seat) => setDraft({ ...draft, discarder: seat === null ? null : seats[seat] })}
      />
      {inFaan ? (
        <Faan rules={rules} draft={draft} playing={playing} onChange={setDraft} />
      ) : (
        <Ambitions rules={rules} draft={draft} onChange={setDraft} />
      )}
    </Screen>
  );
}

function PastWin({ line, correcting }: { line: number; correcting: boolean }) {
  const { past, error } = usePast(line, !correcting);
  if (!past) {
    return (
      <Screen title={t("Mahjong!")} back="close">
        <Waiting error={error} />
      </Screen>
    );
  }
  const { entry, rules } = past;
  const { hand } = entry;
  return (
    <WinForm
      title={correcting ? t("Correct hand {hand}", { hand }) : t("Add to hand {hand}", { hand })}
      rules={rules}
      seats={entry.seats}
      away={entry.facts.away}
      first={() => (correcting ? draftOf(entry) : { kind: "win", winner: null })}
      hand={hand}
      corrects={correcting ? entry : undefined}
    />
  );
}

export function Win({ params }: { params: Params }) {
  // The buttons keep the seats that the screen opened with, so none moves under a finger.
  const [seats] = useState(table.value?.seats);
  const line = params.correct ?? params.beside;
  if (line) return <PastWin line={Number(line)} correcting={params.correct !== undefined} />;
  if (!table.value || !seats) return null;
  const { hand, players } = table.value;
  const resting = (person: number | null) => person !== null && players[person]?.sitting_out;
  const away = seats.flatMap((person, seat) =>
    resting(person) && moment().hand === hand ? [seat] : [],
  );
  return (
    <WinForm
      title={t("Mahjong!")}
      rules={rulesNow.value}
      seats={seats}
      away={away}
      first={() => newDraft(params)}
    />
  );
}
