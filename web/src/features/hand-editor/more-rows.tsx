// The rows of the More sheets: what is rarely needed about a hand, a win or a tie.
import { t } from "../../lib/i18n";
import { go } from "../../lib/router";
import { pickTile, Tile, tileName, WINDS } from "../../tiles";
import { Choice, Row, Switch } from "../../ui";
import { type Circumstances, jokerOf, roundWindOf } from "../hand-model/circumstances";
import { counted, flowerCount, inRole } from "../hand-model/hand-state";
import { nameAt, playing, type TableContext } from "../hand-model/table-context";
import type { Editing } from "./editing";
import { flowersInWords } from "./verdict";

export function HandRows({ editing }: { editing: Editing }) {
  const { hand, camera, open, read } = editing;
  const otherWays = (
    <>
      <Row title={t("Type the hand")} onClick={() => open("type")} />
      <Row title={t("Choose a photo")} onClick={() => camera.choose(read)} />
    </>
  );
  if (counted(hand).length === 0) {
    return (
      <>
        <Row title={t("Tap in the tiles")} onClick={() => open("keypad")} />
        {otherWays}
      </>
    );
  }
  const flowers = flowerCount(hand) ?? (inRole(hand, "flower").length || null);
  const leftOut = inRole(hand, "ignored").length;
  return (
    <>
      <Row
        title={t("Flowers")}
        detail={flowers !== null && flowersInWords(flowers)}
        onClick={() => open("flowers")}
      />
      <Row title={t("Exposed sets")} onClick={() => open("exposed")} />
      <Row title={t("Add tiles")} onClick={() => open("keypad")} />
      {(hand.photo || leftOut > 0) && (
        <Row
          title={leftOut > 0 ? t("Tiles left out: {count}", { count: leftOut }) : t("Your photo")}
          onClick={() => open("photo")}
        />
      )}
      {otherWays}
    </>
  );
}

interface CircumstanceProps {
  given: Circumstances;
  context: TableContext;
  /** They cannot be liable for their own win. */
  winners: (number | undefined)[];
  set(change: Partial<Circumstances>): void;
}

export function CircumstanceRows({ given, context, winners, set }: CircumstanceProps) {
  const { rules, facts, atTable, corrects } = context;
  const joker = jokerOf(given, context);

  async function changeJoker(): Promise<void> {
    if (facts.joker && !corrects) return go("joker"); // the whole table's
    const tile = await pickTile(t("Which tile is the joker?"));
    if (tile) set({ joker: tile });
  }

  const others = playing(context).filter((person) => !winners.includes(person));
  return (
    <>
      {rules.uses_jokers && (
        <Row
          title={t("Joker")}
          end={joker ? <Tile name={joker} size="small" /> : undefined}
          onClick={changeJoker}
        />
      )}
      {rules.uses_doubles && (
        <Switch
          label={t("Doubles on the dice")}
          checked={facts.doubles || given.doubles}
          disabled={facts.doubles && !given.doubles}
          onChange={(doubles) => set({ doubles })}
        />
      )}
      {rules.has_rounds && !atTable && (
        <Choice
          label={t("Round wind")}
          options={WINDS.map((wind) => ({ value: wind, label: tileName(wind) }))}
          value={roundWindOf(given, context)}
          onChange={(roundWind) => set({ roundWind })}
        />
      )}
      {rules.has_liability && rules.for_money && (
        <Choice<number | null>
          label={t("Does one player pay for all?")}
          options={[
            { value: null, label: t("No") },
            ...others.map((person) => ({ value: person, label: nameAt(context, person) })),
          ]}
          value={given.liable}
          onChange={(liable) => set({ liable })}
        />
      )}
    </>
  );
}
