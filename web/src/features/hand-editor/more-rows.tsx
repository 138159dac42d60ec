// The rare things about a hand or a call, for the More sheets.
import { t } from "../../lib/i18n";
import { go } from "../../lib/router";
import { pickTile, Tile, tileName, WINDS } from "../../tiles";
import { Choice, Row, Switch, Ticks } from "../../ui";
import { type Circumstances, jokerOf, roundWindOf, ticksVia } from "../hand-model/circumstances";
import { flowerCount, inRole } from "../hand-model/hand-state";
import { nameAt, playing, type TableContext } from "../hand-model/table-context";
import type { PhotoWork } from "../hand-photo/use-camera";
import type { Editing } from "./editing";
import { flowersInWords } from "./verdict";

type Tick = TableContext["rules"]["ticks"][number];

interface TickProps {
  label: string;
  ticks: Tick[];
  values: string[];
  onChange(values: string[]): void;
}

export function PricedTicks({ ticks, ...rest }: TickProps) {
  if (ticks.length === 0) return null;
  const options = ticks.map(({ id, name, price }) => ({ value: id, label: name, detail: price }));
  return <Ticks {...rest} options={options} columns={ticks.length === 2 ? 2 : 3} />;
}

export function BonusTicks({
  editing: { held, change },
  place,
}: {
  editing: Editing;
  place: TableContext;
}) {
  return (
    <PricedTicks
      label={t("House bonuses")}
      ticks={ticksVia(place, "bonuses")}
      values={held.bonuses}
      onChange={(bonuses) => change({ ...held, bonuses })}
    />
  );
}

export function HandRows({ editing, read }: { editing: Editing; read: PhotoWork }) {
  const { held, camera, open } = editing;
  const flowers = flowerCount(held) ?? (inRole(held, "flower").length || null);
  const leftOut = inRole(held, "ignored").length;
  return (
    <>
      <Row
        title={t("Flowers")}
        detail={flowers !== null && flowersInWords(flowers)}
        onClick={() => open("flowers")}
      />
      <Row title={t("Exposed sets")} onClick={() => open("exposed")} />
      <Row title={t("Add tiles")} onClick={() => open("keypad")} />
      {leftOut > 0 && (
        <Row
          title={t("Tiles left out: {count}", { count: leftOut })}
          onClick={() => open("photo")}
        />
      )}
      <Row title={t("Type the hand")} onClick={() => open("type")} />
      <Row title={t("Choose a photo")} onClick={() => camera.choose(read)} />
    </>
  );
}

interface CallProps {
  said: Circumstances;
  place: TableContext;
  /** They cannot be liable for their own win. */
  winners: (number | undefined)[];
  say(change: Partial<Circumstances>): void;
}

export function CallRows({ said, place, winners, say }: CallProps) {
  const { rules, facts, atTable, corrects } = place;
  const joker = jokerOf(said, place);

  async function changeJoker(): Promise<void> {
    if (facts.joker && !corrects) return go("joker"); // the whole table's
    const tile = await pickTile(t("Which tile is the joker?"));
    if (tile) say({ joker: tile });
  }

  const others = playing(place).filter((person) => !winners.includes(person));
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
          checked={facts.doubles || said.doubles}
          disabled={facts.doubles && !said.doubles}
          onChange={(doubles) => say({ doubles })}
        />
      )}
      {rules.has_rounds && !atTable && (
        <Choice
          label={t("Round wind")}
          options={WINDS.map((wind) => ({ value: wind, label: tileName(wind) }))}
          value={roundWindOf(said, place)}
          onChange={(roundWind) => say({ roundWind })}
        />
      )}
      {rules.has_liability && rules.for_money && (
        <Choice<number | null>
          label={t("Does one player pay for all?")}
          options={[
            { value: null, label: t("No") },
            ...others.map((person) => ({ value: person, label: nameAt(place, person) })),
          ]}
          value={said.liable}
          onChange={(liable) => say({ liable })}
        />
      )}
    </>
  );
}
