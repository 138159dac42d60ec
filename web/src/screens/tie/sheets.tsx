// The sheets of the tie screen: a caller's ticks, the contested tile, and the two Mores.
import { CircumstanceRows, HandRows } from "../../features/hand-editor/more-rows";
import { Tools } from "../../features/hand-editor/tools";
import { PriceList } from "../../features/hand-editor/verdict";
import { showsTiles, type Ticked } from "../../features/hand-model/claim";
import { playingSuits, withoutTiles } from "../../features/hand-model/hand-state";
import { nameAt } from "../../features/hand-model/table-context";
import { blankTie, claimOf, contestedTile } from "../../features/hand-model/tie-draft";
import { UnseenTicks } from "../../features/win-form/ticks";
import { ValueChoices } from "../../features/win-form/value-choices";
import { peopleOptions } from "../../features/win-form/who";
import { t } from "../../lib/i18n";
import { replace } from "../../lib/router";
import { TileKeys } from "../../tiles";
import { Choice, Row, Sheet } from "../../ui";
import { valueWords } from "./caller-card";
import { TieFooter } from "./ruling";
import { claimIn } from "./use-ruling";
import type { TieState } from "./use-tie";

interface CallerProps {
  tie: TieState;
  person: number;
}

/** A caller's claim with the tie's flags, which hold for every caller, and the way to change it. */
function tickedBy({ tie: { draft, context, set }, person }: CallerProps) {
  const ticked: Ticked = { ...claimOf(draft, person, context), flags: draft.flags };
  function onChange({ flags, hand, ambitions, faan }: Ticked): void {
    // Choosing one caller's faan drops that caller's ticks, but the flags are everybody's.
    const isFaanChosen = faan !== ticked.faan;
    set({
      flags: isFaanChosen ? draft.flags : flags,
      claims: { ...draft.claims, [person]: { hand, ambitions, faan } },
    });
  }
  return { ticked, onChange };
}

/** It ends in the tie's own footer, so that the last tick leads straight to the money. */
function TicksSheet({ tie, person }: CallerProps) {
  const { draft, context, callers, result, show } = tie;
  const { ticked, onChange } = tickedBy({ tie, person });
  const others = callers.filter(
    (each) =>
      each === person ||
      (result.toValue.includes(each) && !showsTiles(claimOf(draft, each, context))),
  );
  const title =
    others.length > 1 ? valueWords(tie) : t("{name}'s hand", { name: nameAt(context, person) });
  return (
    <Sheet
      title={title}
      class="tie-ticks"
      onClose={() => show(null)}
      footer={<TieFooter tie={tie} />}
    >
      {others.length > 1 && (
        <Choice
          label={t("Whose hand?")}
          options={peopleOptions(others, context)}
          value={person}
          onChange={(other) => show({ person: other, tool: "ticks" })}
        />
      )}
      <ValueChoices
        key={person}
        draft={{ ...draft, ...ticked, winner: person }}
        context={context}
        canBeSelfDrawn={false}
        onChange={onChange}
      />
    </Sheet>
  );
}

function TileSheet({ tie: { draft, context, set, show } }: { tie: TieState }) {
  function pick(tile: string): void {
    set({ tile });
    show(null);
  }
  return (
    <Sheet title={t("Which tile was thrown?")} onClose={() => show(null)}>
      <TileKeys
        suits={playingSuits(context.rules)}
        chosen={contestedTile(draft, context)}
        onPick={pick}
      />
    </Sheet>
  );
}

function TieMore({ tie }: { tie: TieState }) {
  const { draft, context, callers, set, begin, bringBack, show } = tie;
  const closing = (action: () => void) => () => {
    action();
    show(null);
  };
  const withNoTiles = callers.filter((person) => !showsTiles(claimOf(draft, person, context)));
  return (
    <Sheet title={t("More")} onClose={() => show(null)}>
      <CircumstanceRows given={draft} context={context} winners={callers} set={set} />
      {withNoTiles.map((person) => (
        <Row
          key={person}
          title={t("Check {name}'s tiles", { name: nameAt(context, person) })}
          onClick={() => show({ person, tool: "more" })}
        />
      ))}
      {!context.corrects && (
        <Row
          title={t("Who gets this discard?")}
          detail={t("For a chow, a pong or a kong")}
          onClick={() => replace("claim")}
        />
      )}
      {bringBack && <Row title={t("Go back to the tie before")} onClick={closing(bringBack)} />}
      {!context.corrects && (
        <Row title={t("Start again")} onClick={closing(() => begin(blankTie(context)))} />
      )}
    </Sheet>
  );
}

function CallerMore({ tie, person }: CallerProps) {
  const { draft, context, result, begin, show } = tie;
  const { ticked, onChange } = tickedBy({ tie, person });
  const hasTiles = showsTiles(ticked);
  const answer = claimIn(result.last, person, context)?.answer;
  const ticks = context.rules.ticks.filter((tick) => !tick.self_drawn_only);

  function dropTiles(): void {
    const claim = { ...claimOf(draft, person, context), hand: withoutTiles(ticked.hand) };
    begin({ ...draft, claims: { ...draft.claims, [person]: claim } });
    show(null);
  }

  return (
    <Sheet title={t("{name}'s hand", { name: nameAt(context, person) })} onClose={() => show(null)}>
      {hasTiles && (
        <UnseenTicks ticks={ticks} ticked={ticked} impossible={[]} onChange={onChange} />
      )}
      <HandRows editing={tie.editingFor(person)} />
      {hasTiles && <Row title={t("Enter it without the tiles")} onClick={dropTiles} />}
      {hasTiles && answer && <PriceList answer={answer} />}
    </Sheet>
  );
}

export function Sheets({ tie }: { tie: TieState }) {
  const { sheet } = tie;
  if (sheet === null) return null;
  if (sheet === "more") return <TieMore tie={tie} />;
  if (sheet === "tile") return <TileSheet tie={tie} />;
  if (sheet.tool === "ticks") return <TicksSheet tie={tie} person={sheet.person} />;
  if (sheet.tool === "more") return <CallerMore tie={tie} person={sheet.person} />;
  return <Tools tool={sheet.tool} editing={tie.editingFor(sheet.person)} />;
}
