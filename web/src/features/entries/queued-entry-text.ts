// Describes a queued entry. The service describes all others, but it has not seen this one yet.

import { t } from "../../lib/i18n";
import { money } from "../../state/money";
import { rules } from "../../state/rules";
import { nameOf } from "../../state/table";
import type { Queued, TableEvent } from "../../sync/queue";
import { tileName } from "../../tiles";

export function instantName(id: string): string {
  return rules.value.instants.find((instant) => instant.id === id)?.name ?? id;
}

function whatHappened(event: TableEvent): string {
  switch (event.kind) {
    case "win":
      return t("{name} wins", { name: nameOf(event.winner) });
    case "tie":
      return t("Tied Mahjong");
    case "draw":
      return t("Nobody won");
    case "declared":
      return instantName(event.what);
    case "bonus":
      return event.name;
    case "flowers":
      return t("Flowers: {count}", { count: event.count });
    case "joker":
      return `${t("Joker")}: ${tileName(event.tile)}`;
    case "doubles":
      return t("Doubles on the dice");
    case "mano":
      return rules.value.words.dealer;
    case "round_wind":
      return t("Round wind");
    case "dead_hand":
      return t("Dead hand");
    case "false_win":
      return t("False Mahjong");
    case "sit_out":
      return t("sitting out");
    case "marker":
      return t("Markers");
    case "pay":
      return `${nameOf(event.payer)} → ${nameOf(event.receiver)} ${money(event.cents)}`;
    case "swap":
    case "move":
    case "sit":
    case "leave":
    case "rename":
      return t("Seats");
    case "paid":
    case "cash_out":
    case "handover":
    case "carry_over":
    case "moved_on":
    case "brought":
      return t("A payment");
    case "release_ante":
    case "pot_holder":
      return t("Jai alai");
    case "same_person":
    case "same_group":
    case "merged":
      return t("Season");
    case "rules":
      return t("House rules");
    case "end":
      return t("End the night");
    case "resume":
      return t("Reopen the night");
    case "note":
      return event.text;
    case "void":
      return t("Undo");
    case "correct":
      return t("A correction");
  }
}

export function queuedWords({ request }: Queued): string {
  const named = request.events.map((event) => {
    const person = "player" in event ? event.player : null;
    const what = whatHappened(event);
    return typeof person === "number" ? `${nameOf(person)}: ${what}` : what;
  });
  return [...new Set(named)].join(", "); // an Undo may be of several lines
}
