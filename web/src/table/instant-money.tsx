// The buttons for money that is collected on the spot: kongs, house bonuses and flowers.
import type { Description, PlayerView, Prices } from "../api/types.gen";
import { t } from "../app/language";
import { money } from "../app/money";
import { type Action, Button, Grid } from "../ui";
import type { EventOf, TableEvent } from "./queue";

type Instant = Description["instants"][number];
type Declaration = EventOf<"declared">["what"];

export const DECLARATIONS: Declaration[] = ["kong", "secret", "sagasa", "pick"];
const OPENING = ["no_flowers", "one_flower"];

/** What the table would charge now, with doubles. */
function priceNow(prices: Prices, { id, name, is_bonus }: Instant): number {
  if (is_bonus) return prices.bonuses.find((bonus) => bonus.name === name)?.cents ?? 0;
  if (id === "no_flowers" || id === "one_flower") return prices[id];
  return prices.declared[id] ?? prices.gardens.find(({ key }) => key === id)?.cents ?? 0;
}

function eventFor(player: number, { id, name, flowers, is_bonus }: Instant): TableEvent {
  if (is_bonus) return { kind: "bonus", player, name };
  if (flowers === null) return { kind: "declared", player, what: id as Declaration };
  return { kind: "flowers", player, count: flowers, opening: OPENING.includes(id) };
}

function flowersLabel(count: number): string {
  if (count === 0) return t("None");
  return count === 1 ? t("One") : String(count);
}

interface Props {
  person: number;
  rules: Description;
  /** The hand in play. It is left out for any other, whose doubles and payments this phone lacks. */
  live?: { prices: Prices; player: PlayerView };
  onEnter(event: TableEvent): unknown;
  onCamera?: Action;
}

export function InstantMoney({ person, rules, live, onEnter, onCamera }: Props) {
  function button(instant: Instant) {
    const cents = live ? priceNow(live.prices, instant) : 0;
    const entered = OPENING.includes(instant.id)
      ? live?.player.opened || (live?.player.flowers ?? 0) > 1
      : live?.player.collected.includes(instant.id);
    return (
      <Button
        key={instant.id + instant.name}
        detail={cents > 0 && money(cents)}
        disabled={instant.flowers !== null && entered}
        onClick={() => onEnter(eventFor(person, instant))}
      >
        {instant.flowers === null ? instant.name : flowersLabel(instant.flowers)}
      </Button>
    );
  }
  const declared = rules.instants.filter(({ flowers }) => flowers === null);
  const flowers = rules.instants.filter((instant) => instant.flowers !== null);
  return (
    <>
      {declared.length > 0 && (
        <Grid columns={Math.min(declared.length, 4)}>{declared.map(button)}</Grid>
      )}
      {flowers.length > 0 && (
        <fieldset>
          <legend class="label">{t("Flowers")}</legend>
          <Grid columns={flowers.length + (onCamera ? 1 : 0)}>
            {flowers.map(button)}
            {onCamera && (
              <Button
                icon="camera"
                label={t("Count the flowers from a photo")}
                onClick={onCamera}
              />
            )}
          </Grid>
        </fieldset>
      )}
    </>
  );
}
