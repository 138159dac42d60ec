// The ways to correct an entry. Each uses that entry's own seats and rules, never today's.
import type { EntryView } from "../../api/types.gen";
import { confirmEntry } from "../../features/entries/confirm-entry";
import { pastOf } from "../../features/entries/past-table";
import { askForFlowers, askForPerson } from "../../features/entries/prompts";
import { askForPayment } from "../../features/entries/side-payment";
import { t } from "../../lib/i18n";
import { go } from "../../lib/router";
import type { EventOf, Moment } from "../../sync/outbox";
import { pickTile } from "../../tiles";
import { ask } from "../../ui";

export interface Correction {
  label: string;
  run(): unknown;
}

const ONE_PLAYERS = [
  "declared",
  "bonus",
  "flowers",
  "dead_hand",
  "false_win",
  "sit_out",
  "marker",
  "mano",
] as const;
type OnePlayers = EventOf<(typeof ONE_PLAYERS)[number]>;

function isOnePlayers(event: { kind: string }): event is OnePlayers {
  return ONE_PLAYERS.some((kind) => kind === event.kind);
}

async function askForDeclaration(line: number, was: string) {
  const { instants } = (await pastOf(line)).rules;
  const others = instants.filter(
    ({ id, flowers, is_bonus }) => flowers === null && !is_bonus && id !== was,
  );
  const choices = others.map(({ id, name }) => ({ value: id, label: name }));
  return ask({ title: t("What was it?"), columns: 3, choices });
}

export function correctionsOf(entry: EntryView, began: Moment): Correction[] {
  const { event, line, seats, note } = entry;
  if (!event) return [];
  const corrections: Correction[] = [];
  const offer = (label: string, run: () => unknown) => corrections.push({ label, run });

  /** Asks for one field again, and keeps the rest. */
  function offerToChange<Value>(
    label: string,
    asking: () => Promise<Value | undefined>,
    changed: (value: Value) => EventOf<"correct">["event"],
  ): void {
    offer(label, async () => {
      const value = await asking();
      if (value === undefined) return;
      await confirmEntry(
        t("A correction"),
        { kind: "correct", line, event: changed(value) },
        began,
      );
    });
  }

  const correct = String(line);
  if (isOnePlayers(event)) {
    const others = seats.filter((person) => person !== event.player);
    const asking = () => askForPerson(t("Who was it?"), others);
    offerToChange(t("It was someone else"), asking, (player) => ({ ...event, player }));
  }
  if (event.kind === "declared") {
    const asking = () => askForDeclaration(line, event.what);
    offerToChange(t("It was something else"), asking, (what) => ({ ...event, what }));
  }
  if (event.kind === "flowers") {
    const asking = async () => askForFlowers((await pastOf(line)).rules.most_flowers);
    offerToChange(t("Another number"), asking, (count) => ({ ...event, count }));
  }
  if (event.kind === "joker") {
    const asking = () => pickTile(t("Which tile is the joker?"), "mps");
    offerToChange(t("Another tile"), asking, (tile) => ({ ...event, tile }));
  }
  if (event.kind === "pay") {
    offer(t("Correct it"), () => askForPayment({ ...event, people: seats, began, note, line }));
  }
  if (event.kind === "win")
    offer(t("Correct it"), () => go(event.hand ? "hand" : "win", { correct }));
  if (event.kind === "tie") offer(t("Correct it"), () => go("tie", { correct }));
  if (event.kind === "tie" || event.kind === "draw") {
    offer(t("Enter a win in its place"), () => go("win", { correct }));
  }
  return corrections;
}
