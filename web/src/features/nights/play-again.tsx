// The same group's next night.
import { useState } from "preact/hooks";
import { call, newId } from "../../api";
import type { Offer, TableView } from "../../api/types.gen";
import { t } from "../../lib/i18n";
import { recall, remember } from "../../lib/local-storage";
import { platform } from "../../lib/platform";
import { openTable } from "../../lib/router";
import { money } from "../../state/money";
import { playerKeptFor } from "../../state/player";
import { token } from "../../state/table";
import { sendQueue } from "../../sync/outbox";
import { queueAt } from "../../sync/queue";
import { lastTable, lastTableIsLive } from "../../sync/receive-table";
import { Button, prompt, Row, Sheet, Switch } from "../../ui";
import { CoinList } from "../money/amounts";

// A night that nobody ended is taken to be over once it has been quiet for this long.
const QUIET_MS = 10 * 3600_000;

export interface NewestNight {
  token: string;
  view: TableView;
  offer: Offer;
  inPlay: boolean;
  /** The name of this phone's player, "" on a phone for everybody, or null if it is not known. */
  player: string | null;
}

async function look(at: string): Promise<TableView> {
  const { table } = await call("tables.look", { token: at });
  if (!table) throw new Error("A first look always holds the table.");
  return table;
}

/** This phone may have missed a week or two. */
export async function newestNight(from: string): Promise<NewestNight> {
  await sendQueue(from); // an entry that is still on this phone may change the tab
  let [at, view, offer] = await Promise.all([
    from,
    look(from),
    call("groups.offer", { token: from }),
  ]);
  const player = playerKeptFor(from, view);
  // The table's screen is where a questioned entry is answered, so it must not be left behind.
  if (queueAt(from).length > 0) return { token: from, view, offer, player, inPlay: true };
  if (offer.next_token) {
    at = offer.next_token;
    [view, offer] = await Promise.all([look(at), call("groups.offer", { token: at })]);
  }
  const quietFor = Date.now() - Date.parse(view.recent[0]?.at ?? "");
  return { token: at, view, offer, player, inPlay: !view.ended && quietFor < QUIET_MS };
}

export function sitDown(at: string, { player }: NewestNight): void {
  if (player !== null && recall(`me:${at}`) === null) remember(`me:${at}`, player);
  openTable(at);
}

export async function joinNextNight(): Promise<void> {
  const night = await newestNight(token.value ?? "");
  sitDown(night.token, night);
}

export function groupInWords({ players, stake, currency }: Offer): string {
  const names = players.join(", ");
  return stake > 0 ? `${names} · ${money(stake, currency)}` : names;
}

function PlayAgain({ night, done }: { night: NewestNight; done(): void }) {
  const { offer } = night;
  const [id] = useState(newId);
  const [carryTab, setCarryTab] = useState(true);
  const [keepPot, setKeepPot] = useState(true);
  const pot = t("The {amount} jai alai and the markers go on", {
    amount: money(offer.pot, offer.currency),
  });

  async function start(): Promise<void> {
    const request = { token: night.token, id, carry_tab: carryTab, keep_pot: keepPot };
    sitDown((await call("groups.again", request)).token, night);
  }
  const footer = (
    <>
      <Button kind="main" onClick={start}>
        {t("Start the night")}
      </Button>
      {night.token !== token.value && (
        <Button kind="link" onClick={() => sitDown(night.token, night)}>
          {t("Look at the last night")}
        </Button>
      )}
    </>
  );
  return (
    <Sheet title={offer.name || t("Play again")} onClose={done} footer={footer}>
      <Row title={groupInWords(offer)} detail={offer.rules_name} />
      {offer.pot > 0 && offer.ended && <Row title={pot} />}
      {offer.pot > 0 && !offer.ended && (
        <Switch label={pot} checked={keepPot} onChange={setKeepPot} />
      )}
      {offer.tab.length > 0 && (
        <Switch
          label={t("Carry over the unpaid tab")}
          hint={<CoinList coins={offer.tab} />}
          checked={carryTab}
          onChange={setCarryTab}
        />
      )}
      {!offer.ended && <p class="muted">{t("The last night was never ended. This ends it.")}</p>}
    </Sheet>
  );
}

/** If somebody has begun the new night already, this joins it. */
export async function playAgain(from = token.value ?? ""): Promise<void> {
  // A phone's engine may still be starting, and a live table does not wait for it.
  if (platform.kind === "phone" && lastTable.value?.token === from && lastTableIsLive()) {
    return openTable(from);
  }
  const night = await newestNight(from);
  if (night.inPlay) sitDown(night.token, night);
  else prompt((done) => <PlayAgain night={night} done={() => done()} />);
}
