// A tie in progress, with all that its steps share.
import { useLayoutEffect, useState } from "preact/hooks";
import type { Editing, Tool } from "../../features/hand-editor/editing";
import { arranged } from "../../features/hand-model/arrange";
import { jokerOf } from "../../features/hand-model/circumstances";
import type { HandState } from "../../features/hand-model/hand-state";
import type { TableContext } from "../../features/hand-model/table-context";
import { type Drafting, draftKey, useDraft } from "../../features/hand-model/use-draft";
import { learnFrom, readPhoto } from "../../features/hand-photo/read-photo";
import { takeHandedProposals } from "../../features/hand-photo/take-photo";
import { type Camera, type PhotoWork, useCamera } from "../../features/hand-photo/use-camera";
import { askAboutDoubt } from "../../features/hand-questions/photo-questions";
import type { Asking } from "../../features/hand-questions/question";
import { askAboutHand, askForJoker } from "../../features/hand-questions/referee-questions";
import { isDoubt } from "../../features/hand-questions/use-verdict";
import { finish, type Params, replace } from "../../lib/router";
import { blankTie, callersOf, firstTie, handOf, releasedTie, type TieDraft } from "./tie-draft";
import { claimIn, type Heard, type Open, useRuling } from "./use-ruling";

/** The sheet that is open: More for the whole tie or for one hand, or a tool for one hand. */
export type TieSheet = "more" | { person: number; tool: Tool | "more" };

export interface Tying extends Drafting<TieDraft> {
  title: string;
  place: TableContext;
  callers: number[];
  heard: Heard;
  camera: Camera;
  sheet: TieSheet | null;
  show(sheet: TieSheet | null): void;
  editingOf(person: number): Editing;
  readFor(person: number): PhotoWork;
  askingOf(open: Open): Asking;
  confirmed(): void;
}

export function useTie(
  title: string,
  place: TableContext,
  params: Params,
  entered: HandState[],
): Tying {
  const drafting = useDraft(
    draftKey("tied", place),
    () => firstTie(place, entered),
    () => releasedTie(place),
  );
  const { draft, set } = drafting;
  const camera = useCamera("hand");
  const heard = useRuling(draft, place);
  const [sheet, show] = useState<TieSheet | null>(null);
  const callers = callersOf(draft, place);

  useLayoutEffect(() => {
    const proposals = takeHandedProposals();
    if (proposals.length === 0 && !params.callers) return;
    drafting.begin(blankTie(place, params, proposals), draft.begun);
    replace("tie"); // or a reload would begin it again
  }, []);

  function editingOf(person: number): Editing {
    const held = handOf(draft, person);
    const layout = claimIn(heard.last, person, place)?.answer.layout;
    return {
      held,
      rules: place.rules,
      groups: arranged(held, layout, jokerOf(draft, place)),
      camera,
      change: (changed) => set({ hands: { ...draft.hands, [person]: changed }, begun: true }),
      open: (tool) => show(tool && { person, tool }),
    };
  }

  function readFor(person: number): PhotoWork {
    return async (photo) => {
      const held = await readPhoto(photo, place.rules, "hand");
      editingOf(person).change({ ...held, bonuses: handOf(draft, person).bonuses });
      show(null);
    };
  }

  function askingOf({ about, person }: Open): Asking {
    const editing = editingOf(person ?? callers[0] ?? 0);
    if (isDoubt(about)) return askAboutDoubt(about, editing, (roundWind) => set({ roundWind }));
    if (about.kind === "joker") return askForJoker(about.says, (joker) => set({ joker }));
    return askAboutHand(about, editing);
  }

  function confirmed(): void {
    drafting.forget();
    finish();
    learnFrom(callers.map((person) => handOf(draft, person)));
  }

  return {
    ...drafting,
    title,
    place,
    callers,
    heard,
    camera,
    sheet,
    show,
    editingOf,
    readFor,
    askingOf,
    confirmed,
  };
}
