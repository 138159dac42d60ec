// What can be entered for one player, in this hand or a past one.
import { useState } from "preact/hooks";
import type { Description, TableView } from "../../api/types.gen";
import { t } from "../../lib/i18n";
import { go } from "../../lib/router";
import { rules as rulesNow } from "../../state/rules";
import { type Moment, moment, post, type TableEvent } from "../../sync/outbox";
import { Button, Grid, Sheet } from "../../ui";
import { photographFor } from "../hand-photo/take-photo";
import { confirmEntry } from "./confirm-entry";
import { InstantMoney } from "./instant-money";
import type { Past } from "./past-table";
import { askForFlowers } from "./prompts";
import { askForPayment } from "./side-payment";

interface RareProps {
  view: TableView;
  person: number;
  rules: Description;
  seats: TableView["seats"];
  began: Moment;
  enter(event: TableEvent): unknown;
  onClose(): void;
}

function RareEntries({ view, person: player, rules, seats, began, enter, onClose }: RareProps) {
  function confirm(title: string, event: TableEvent): Promise<boolean> {
    onClose();
    return confirmEntry(title, event, began);
  }
  function pay(): Promise<unknown> {
    onClose();
    return askForPayment({ people: seats, began, payer: player });
  }
  async function countFlowers(): Promise<void> {
    const count = await askForFlowers(rules.most_flowers);
    if (count !== undefined) await enter({ kind: "flowers", player, count });
  }
  const countsFlowers = !rules.honours_play || rules.instants.some((one) => one.flowers !== null);
  const canSitOut = seats.filter((other) => other !== null).length > rules.least_players;
  return (
    <Grid columns={2}>
      <Button onClick={() => enter({ kind: "mano", player })}>
        {t("Make {dealer}", { dealer: rules.words.dealer })}
      </Button>
      {countsFlowers && <Button onClick={countFlowers}>{t("Count flowers")}</Button>}
      <Button onClick={() => confirm(t("Dead hand"), { kind: "dead_hand", player })}>
        {t("Dead hand")}
      </Button>
      <Button onClick={() => confirm(t("False Mahjong"), { kind: "false_win", player })}>
        {t("False Mahjong")}
      </Button>
      {rules.uses_markers && (
        <>
          <Button onClick={() => enter({ kind: "marker", player, change: 1 })}>
            {t("Give a marker")}
          </Button>
          <Button
            disabled={view.players[player]?.markers === 0}
            onClick={() => enter({ kind: "marker", player, change: -1 })}
          >
            {t("Take a marker")}
          </Button>
        </>
      )}
      {canSitOut && (
        <Button onClick={() => enter({ kind: "sit_out", player })}>{t("Sit this hand out")}</Button>
      )}
      {rules.for_money && <Button onClick={pay}>{t("A side payment")}</Button>}
    </Grid>
  );
}

interface Props {
  view: TableView;
  person: number;
  /** An entry of the past hand to add to. */
  past?: Past;
  onClose(): void;
}

export function PlayerSheet({ view, person, past, onClose }: Props) {
  const [began] = useState(() => ({ ...moment(), ...(past && { hand: past.entry.hand }) }));
  const rules = past?.rules ?? rulesNow.value;
  const [rare, setRare] = useState(rules.instants.length === 0);
  const player = view.players[person];
  if (!player) return null;
  const { name, seat } = player;
  const seated = !past && seat !== null;
  const pastTitle = t("Add to hand {hand}", { hand: began.hand });

  function enter(event: TableEvent): Promise<boolean> {
    onClose();
    return past ? confirmEntry(pastTitle, event, began) : post(event, began);
  }

  return (
    <Sheet title={past ? `${name} · ${pastTitle}` : name} onClose={onClose}>
      {seated && !player.sitting_out && (
        <Button kind="main" onClick={() => go("win", { winner: String(seat) })}>
          {t("{name} won", { name })}
        </Button>
      )}
      {rare ? (
        <RareEntries
          {...{ view, person, rules, began, enter, onClose }}
          seats={past?.entry.seats ?? view.seats}
        />
      ) : (
        <InstantMoney
          person={person}
          rules={rules}
          live={began.hand === view.hand ? { prices: view.prices, player } : undefined}
          onEnter={enter}
          onCamera={seated ? () => photographFor("garden", { seat: String(seat) }) : undefined}
        />
      )}
      <div class="sheet-links">
        {!rare && (
          <Button kind="link" onClick={() => setRare(true)}>
            {t("Something else…")}
          </Button>
        )}
        {view.for_money && !past && (
          <Button kind="link" onClick={() => go("statement", { player: String(person) })}>
            {t("Statement")}
          </Button>
        )}
      </div>
    </Sheet>
  );
}
