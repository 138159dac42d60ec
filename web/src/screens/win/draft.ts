// A win that is entered with no tiles. It names people, so a change of seats cannot redirect it.
import { useEffect, useState } from "preact/hooks";
import type { EntryView } from "../../api/types.gen";
import { recall, remember } from "../../lib/local-storage";
import { address, type Params } from "../../lib/router";
import { me } from "../../state/player";
import { personAt, seatOf, token } from "../../state/table";
import { type EventOf, moment } from "../../sync/queue";

const KEPT = "draft:win";

export type WinEvent = EventOf<"win">;

/** Null is the winner's own draw; undefined is not yet said. */
export type WinDraft = Omit<WinEvent, "winner" | "discarder"> & {
  winner: number | null;
  discarder?: number | null;
};

interface ReleasedDraft {
  ticks: string[] | null;
  hand: number;
  winner: number | null;
  discarder?: number | null;
  flags: string[];
  bonuses: string[];
  flowers: number | null;
}

/** What release 0.1 had ticked on this phone, if that hand is still being played. */
function releasedDraft(): WinDraft | null {
  const key = `draft:${token.value}:win`;
  const kept = recall<ReleasedDraft>(key);
  if (!kept?.ticks || kept.hand !== moment().hand) return null;
  const { ticks, winner, discarder, flags, bonuses, flowers } = kept;
  setTimeout(() => remember(key, null));
  return {
    kind: "win",
    winner: winner === null ? null : personAt(winner),
    discarder: typeof discarder === "number" ? personAt(discarder) : discarder,
    ambitions: ticks,
    flags,
    bonuses,
    flowers,
  };
}

/** `winner` and `discarder` in an address are seats. The winner is this phone's player by default. */
export function newDraft({ winner, discarder }: Params): WinDraft {
  const released = winner === undefined ? releasedDraft() : null;
  if (released) return released;
  const mine = seatOf(me.value ?? null) === null ? null : (me.value ?? null);
  const draft: WinDraft = { kind: "win", winner: winner ? personAt(Number(winner)) : mine };
  if (discarder) draft.discarder = discarder === "self" ? null : personAt(Number(discarder));
  return draft;
}

/** A draft that outlasts a reload, but not the closing of its screen or the end of its hand. */
export function useWinDraft(first: () => WinDraft): [WinDraft, (draft: WinDraft) => void] {
  const [about] = useState(() => `${address.value} ${moment().hand}`);
  const [draft, setDraft] = useState(() => {
    const kept = recall<{ about: string; draft: WinDraft }>(KEPT);
    return kept?.about === about ? kept.draft : first();
  });
  useEffect(() => () => remember(KEPT, null), []);
  function change(next: WinDraft): void {
    remember(KEPT, { about, draft: next });
    setDraft(next);
  }
  return [draft, change];
}

/** Everything that the entry said is kept, so that correcting one thing drops nothing else. */
export function draftOf({ event }: EntryView): WinDraft {
  if (event?.kind === "win") return { ...event };
  if (event?.kind !== "tie") return { kind: "win", winner: null };
  const { kind, claims, dead, tile, ...called } = event;
  return { ...called, kind: "win", winner: null };
}

export function isTicked(draft: WinDraft): boolean {
  return draft.ambitions !== undefined && draft.ambitions !== null;
}

/** Null while something is unsaid. A game that is counted in faan has no plain win to assume. */
export function eventOf(draft: WinDraft, inFaan: boolean): WinEvent | null {
  const { winner, discarder } = draft;
  if (winner === null || discarder === undefined) return null;
  const valued = isTicked(draft) || typeof draft.faan === "number";
  if (valued) return { ...draft, winner, discarder };
  return inFaan ? null : { ...draft, winner, discarder, ambitions: [] };
}
