// Finds a group's newest night, and goes back to it or offers to start the next one.
import { call } from "../../api";
import type { Offer, TableView } from "../../api/types.gen";
import { recall, remember } from "../../lib/local-storage";
import { platform } from "../../lib/platform";
import { openTable } from "../../lib/router";
import { money } from "../../state/money";
import { playerKeptFor } from "../../state/player";
import { token } from "../../state/table";
import { sendQueue } from "../../sync/outbox";
import { queueAt } from "../../sync/queue";
import { lastTable, lastTableIsLive } from "../../sync/receive-table";
import { prompt } from "../../ui";
import { PlayAgainSheet } from "./play-again-sheet";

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

const offerOf = (at: string) => call("groups.offer", { token: at, keep_pot: true });

/** Returns the newest night that follows `from`, since this phone may have missed a week or two. */
export async function newestNight(from: string): Promise<NewestNight> {
  await sendQueue(from); // an entry that is still on this phone may change the tab
  let [at, view, offer] = await Promise.all([from, look(from), offerOf(from)]);
  const player = playerKeptFor(from, view);
  // The table's screen is where a questioned entry is answered, so it must not be left behind.
  if (queueAt(from).length > 0) return { token: from, view, offer, player, inPlay: true };
  if (offer.next_token) {
    at = offer.next_token;
    [view, offer] = await Promise.all([look(at), offerOf(at)]);
  }
  return { token: at, view, offer, player, inPlay: !view.ended && !view.idle };
}

/** Opens a table as the player that this phone belonged to in an earlier night. */
function sitDown(at: string, { player }: NewestNight): void {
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

/** Offers to start the group's next night. If a night is in play already, it opens that one. */
export async function playAgain(from = token.value ?? ""): Promise<void> {
  // A phone's engine may still be starting, and a live table does not wait for it.
  if (platform.kind === "phone" && lastTable.value?.token === from && lastTableIsLive()) {
    return openTable(from);
  }
  const night = await newestNight(from);
  if (night.inPlay) return sitDown(night.token, night);
  prompt((done) => (
    <PlayAgainSheet
      token={night.token}
      first={night.offer}
      onStarted={(started) => sitDown(started, night)}
      onClose={() => done()}
    />
  ));
}
