// The buttons for money that is collected on the spot: kongs, house bonuses and flowers.
import type { Description, PlayerView, Prices } from "../../api/types.gen";
import { t } from "../../lib/i18n";
import { money } from "../../state/money";
import type { TableEvent } from "../../sync/queue";
import { type Action, Button, Grid } from "../../ui";

type Instant = Description["instants"][number];

const LETTERS_IN_A_ROW = 36;
const OPENING = ["no_flowers", "one_flower"];

/** Returns what each other player would pay now, doubles included. */
function priceNow(prices: Prices, { id, name, is_bonus }: Instant): number {
  if (is_bonus) return prices.bonuses.find((bonus) => bonus.name === name)?.cents ?? 0;
  if (id === "no_flowers" || id === "one_flower") return prices[id];
  return prices.declared[id] ?? prices.gardens.find(({ key }) => key === id)?.cents ?? 0;
}

function eventFor(player: number, { id, name, flowers, is_bonus }: Instant): TableEvent {
  if (is_bonus) return { kind: "bonus", player, name };
  if (flowers === null) return { kind: "declared", player, what: id };
  return { kind: "flowers", player, count: flowers, opening: OPENING.includes(id) };
}

/** Returns a button's words. Flower money shows its count, unless the family renamed it. */
function labelOf({ name, flowers, renamed }: Instant): string {
  if (flowers === null || renamed) return name;
  if (flowers === 0) return t("None");
  return flowers === 1 ? t("One") : String(flowers);
}

interface Props {
  person: number;
  rules: Description;
  /** Prices for the hand in play. Another hand's buttons show none, as its doubles are not known. */
  live?: { prices: Prices; player: PlayerView };
  onEnter(event: TableEvent): unknown;
  onCamera?: Action;
}

export function InstantMoney({ person, rules, live, onEnter, onCamera }: Props) {
  function priceOf(instant: Instant): string {
    const cents = live ? priceNow(live.prices, instant) : 0;
    return cents > 0 ? money(cents) : "";
  }
  /** Returns how many buttons fit in a row: fewer where prices or names are long. */
  function columnsFor(instants: Instant[], count: number): number {
    const words = instants.flatMap((each) => [priceOf(each), ...labelOf(each).split(" ")]);
    const longest = Math.max(...words.map((word) => word.length));
    return Math.min(count, Math.max(Math.floor(LETTERS_IN_A_ROW / longest), 2), 5);
  }
  function button(instant: Instant) {
    const entered = OPENING.includes(instant.id)
      ? live?.player.opened || (live?.player.flowers ?? 0) > 1
      : live?.player.collected.includes(instant.id);
    return (
      <Button
        key={instant.id + instant.name}
        detail={priceOf(instant)}
        disabled={instant.flowers !== null && entered}
        onClick={() => onEnter(eventFor(person, instant))}
      >
        {labelOf(instant)}
      </Button>
    );
  }
  const declared = rules.instants.filter(({ flowers }) => flowers === null);
  const flowers = rules.instants.filter((instant) => instant.flowers !== null);
  return (
    <>
      {declared.length > 0 && (
        <Grid columns={columnsFor(declared, declared.length > 4 ? 3 : declared.length)}>
          {declared.map(button)}
        </Grid>
      )}
      {flowers.length > 0 && (
        <fieldset>
          <legend class="label">{t("Flowers")}</legend>
          <Grid columns={columnsFor(flowers, flowers.length + (onCamera ? 1 : 0))}>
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
