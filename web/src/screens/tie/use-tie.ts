// The state of the tie screen: its draft, its camera, the ruling, and what is open over it.
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { type Editing, editingOf, type Tool } from "../../features/hand-editor/editing";
import { momentOf } from "../../features/hand-model/circumstances";
import { BLANK_CLAIM, type Claim, showsTiles } from "../../features/hand-model/claim";
import { handFromPhoto } from "../../features/hand-model/hand-state";
import { personIn, type TableContext } from "../../features/hand-model/table-context";
import {
  blankTie,
  callersOf,
  claimOf,
  missingFromTie,
  type TieDraft,
  takeHandedTie,
  tieAsEntered,
} from "../../features/hand-model/tie-draft";
import { type Drafting, draftKey, useDraft } from "../../features/hand-model/use-draft";
import { learnFrom } from "../../features/hand-photo/read-photo";
import { type Proposal, takeHandedProposals } from "../../features/hand-photo/take-photo";
import { type Camera, useCamera } from "../../features/hand-photo/use-camera";
import { askAboutDoubt } from "../../features/hand-questions/photo-questions";
import type { Question } from "../../features/hand-questions/question";
import { askAboutHand, askForJoker } from "../../features/hand-questions/referee-questions";
import { isDoubt } from "../../features/hand-questions/use-verdict";
import { back, finish, type Params } from "../../lib/router";
import { token } from "../../state/table";
import { claimIn, type OpenQuestion, type RulingState, useRuling } from "./use-ruling";

/** A sheet about the whole tie, or about one caller: their ticks, their More, or a hand's tool. */
export type TieSheet = "more" | "tile" | { person: number; tool: Tool | "ticks" | "more" };

export interface TieState extends Drafting<TieDraft> {
  context: TableContext;
  /** In turn order after the discarder. */
  callers: number[];
  result: RulingState;
  camera: Camera;
  sheet: TieSheet | null;
  show(sheet: TieSheet | null): void;
  editingFor(person: number): Editing;
  /** Opens the camera for a caller's hand. Call it straight from a tap. */
  photograph(person: number): Promise<void>;
  questionFor(open: OpenQuestion): Question;
  /** Forgets the draft and leaves the screen, once it is entered. */
  entered(): void;
}

/** A tie from an overhead camera's hands, or from `discarder` and `callers`, seats in the address. */
function tieFrom(context: TableContext, params: Params, proposals: Proposal[]): TieDraft {
  const seats = params.callers?.split(",") ?? proposals.map(({ seat }) => seat);
  const claims: TieDraft["claims"] = {};
  for (const { seat, reading } of proposals) {
    claims[personIn(context, seat) ?? seat] = {
      ...BLANK_CLAIM,
      hand: handFromPhoto(reading, null),
    };
  }
  return {
    ...blankTie(context),
    discarder: personIn(context, params.discarder),
    callers: seats.flatMap((seat) => personIn(context, seat) ?? []),
    claims,
  };
}

export function useTie(context: TableContext, params: Params, entered: Claim[]): TieState {
  const [handed] = useState(() => ({ tie: takeHandedTie(), hands: takeHandedProposals() }));
  let resumes: "always" | "if open" | "never" = "always";
  if (params.callers || context.corrects) resumes = "if open";
  if (handed.tie || handed.hands.length > 0) resumes = "never";
  const drafting = useDraft<TieDraft>({
    key: draftKey(token.value, "tie", params.correct),
    first() {
      if (context.corrects) return tieAsEntered(context, entered);
      return handed.tie ?? tieFrom(context, params, handed.hands);
    },
    isWorthKeeping: ({ claims }) => Object.values(claims).some(showsTiles),
    resumes,
    isOfPastHand: context.pastHand !== null,
  });
  const { set } = drafting;
  const draft = { ...drafting.draft, moment: momentOf(drafting.draft, context) };
  const callers = callersOf(draft, context);
  const result = useRuling(draft, context);
  const [sheet, show] = useState<TieSheet | null>(null);
  // Whose hand the camera was last opened for, so that the keypad can take its place.
  const photographed = useRef(0);
  const camera = useCamera("hand", false, () =>
    show({ person: photographed.current, tool: "keypad" }),
  );

  // A first photo makes the contested tile needed, so it is asked for with no tap in between.
  const [justRead, setJustRead] = useState(false);
  useLayoutEffect(() => {
    if (justRead && missingFromTie(draft, context) === "tile") show("tile");
    setJustRead(false);
  }, [justRead]);

  function setClaim(person: number, change: Partial<Claim>): void {
    set({
      claims: { ...draft.claims, [person]: { ...claimOf(draft, person, context), ...change } },
    });
  }

  function editingFor(person: number): Editing {
    const editing = editingOf(
      {
        hand: claimOf(draft, person, context).hand,
        rules: context.rules,
        camera,
        change: (hand) => setClaim(person, { hand }),
        open: (tool) => show(tool && { person, tool }),
      },
      claimIn(result.last, person, context)?.answer.layout,
    );
    return {
      ...editing,
      async read(photo, cancelled) {
        photographed.current = person;
        await editing.read(photo, cancelled);
        if (!cancelled.aborted) setJustRead(true);
      },
    };
  }

  function photograph(person: number): Promise<void> {
    photographed.current = person;
    return camera.take(editingFor(person).read);
  }

  function questionFor({ about, person }: OpenQuestion): Question {
    const editing = editingFor(person ?? callers[0] ?? 0);
    if (isDoubt(about)) return askAboutDoubt(about, editing, (roundWind) => set({ roundWind }));
    if (about.kind === "joker") return askForJoker(about.says, (joker) => set({ joker }));
    return askAboutHand(about, editing);
  }

  function leaveEntered(): void {
    drafting.forget();
    if (context.corrects) back();
    else finish();
    learnFrom(callers.map((person) => claimOf(draft, person, context).hand));
  }

  return {
    ...drafting,
    draft,
    context,
    callers,
    result,
    camera,
    sheet,
    show,
    editingFor,
    photograph,
    questionFor,
    entered: leaveEntered,
  };
}
