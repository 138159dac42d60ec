// The state of the win screen: its draft, its camera, and the referee's verdict on its tiles.
import { useLayoutEffect, useState } from "preact/hooks";
import { back, finish, type Params, replace, route } from "../../lib/router";
import { me } from "../../state/player";
import { token } from "../../state/table";
import { type Editing, editingOf, type Tool } from "../hand-editor/editing";
import { momentOf } from "../hand-model/circumstances";
import { type Claim, showsTiles } from "../hand-model/claim";
import { handFromPhoto, underRules } from "../hand-model/hand-state";
import { personIn, playing, type TableContext } from "../hand-model/table-context";
import { type Drafting, draftKey, useDraft } from "../hand-model/use-draft";
import { blankWin, type WinDraft, winAsEntered } from "../hand-model/win-draft";
import { learnFrom, readPhoto } from "../hand-photo/read-photo";
import { type Proposal, takeHandedPhoto, takeHandedProposals } from "../hand-photo/take-photo";
import { type PhotoWork, samplePhoto, useCamera } from "../hand-photo/use-camera";
import { type Judgement, useVerdict } from "../hand-questions/use-verdict";

/** What a blank draft offers first: the ticks, or the ways to show tiles. */
export type Start = "ticks" | "tiles";

export interface WinSetUp {
  start: Start;
  context: TableContext;
  params: Params;
  /** That of the win which is being corrected. */
  entered?: Claim;
}

export interface WinState extends Drafting<WinDraft> {
  context: TableContext;
  editing: Editing;
  judgement: Judgement;
  /** The sheet that is open. */
  sheet: Tool | "more" | null;
  show(sheet: Tool | "more" | null): void;
  /** Forgets the draft and leaves the screen, once it is entered. */
  entered(): void;
}

/** `winner` and `discarder` in an address are seats. The winner is this phone's player by default. */
function firstDraft({ context, params, entered }: WinSetUp, proposal?: Proposal): WinDraft {
  if (context.corrects) return winAsEntered(context, entered);
  const blank = blankWin(context);
  if (proposal) {
    const hand = handFromPhoto(proposal.reading, null);
    return { ...blank, hand, winner: personIn(context, proposal.seat) };
  }
  const isNow = context.atTable && context.pastHand === null;
  const mine = isNow ? playing(context).find((person) => person === me.value) : undefined;
  return {
    ...blank,
    // Whoever takes a photo is often not the winner, and the hand may be worth more to one seat.
    winner: personIn(context, params.winner) ?? (params.photo ? undefined : mine) ?? blank.winner,
    discarder: params.discarder === "self" ? null : personIn(context, params.discarder),
  };
}

export function useWin(setUp: WinSetUp): WinState {
  const { start, context, params } = setUp;
  const [handed] = useState(() => ({ photo: takeHandedPhoto(), hands: takeHandedProposals() }));
  const expectsPhoto = handed.photo !== null || params.sample !== undefined;
  const isPast = context.pastHand !== null;
  // Mahjong! always starts blank, so that tiles which were only checked never slow a tapped win.
  let resumes: "always" | "if open" | "never" = start === "tiles" && !isPast ? "always" : "if open";
  if (expectsPhoto || handed.hands.length > 0) resumes = "never";

  const drafting = useDraft<WinDraft>({
    key: draftKey(token.value, "win", params.correct ?? params.beside),
    first: () => firstDraft(setUp, handed.hands[0]),
    isWorthKeeping: showsTiles,
    resumes,
    isOfPastHand: isPast,
  });
  const draft = {
    ...drafting.draft,
    hand: underRules(drafting.draft.hand, context.rules),
    moment: momentOf(drafting.draft, context),
  };
  const [sheet, show] = useState<WinState["sheet"]>(null);
  const camera = useCamera("hand", expectsPhoto, () => show("keypad"));
  const judgement = useVerdict(draft, context);
  const editing = editingOf(
    {
      hand: draft.hand,
      rules: context.rules,
      camera,
      change: (hand) => drafting.set({ hand }),
      open: show,
    },
    judgement.check.last?.answer.layout,
  );

  const readSample: PhotoWork = async (photo, cancelled) => {
    const hand = await readPhoto(photo, context.rules, "hand", true);
    if (cancelled.aborted) return;
    drafting.set({ hand });
    // Otherwise a reload would read it again, over any changes.
    if (route.value.params.sample) replace("hand");
  };
  useLayoutEffect(() => {
    if (handed.photo) camera.use(handed.photo, editing.read);
    else if (params.sample) camera.use(samplePhoto, readSample);
  }, []);

  function entered(): void {
    drafting.forget();
    if (isPast) back();
    else finish();
    learnFrom([draft.hand]);
  }

  return { ...drafting, draft, context, editing, judgement, sheet, show, entered };
}
