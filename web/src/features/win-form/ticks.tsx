// A button for each ambition or pattern that can be ticked.
import { t } from "../../lib/i18n";
import { Button, Grid } from "../../ui";
import { type Tick, type Ticked, timesTicked, withTick } from "../hand-model/claim";
import { besideTheName } from "../rules/chinese-name";

interface Props {
  ticks: Tick[];
  ticked: Ticked;
  /** Ids that no hand can hold together with those already ticked. */
  impossible: string[];
  onChange(ticked: Ticked): void;
}

export function TickButtons({ ticks, ticked, impossible, onChange }: Props) {
  return (
    <>
      {ticks.map((tick) => {
        const times = timesTicked(ticked, tick);
        return (
          <Button
            key={tick.via + tick.id}
            class="ticked"
            pressed={times > 0}
            disabled={times === 0 && impossible.includes(tick.id)}
            detail={[besideTheName(tick.chinese), tick.price].filter(Boolean).join(" ")}
            onClick={() => onChange(withTick(ticked, tick))}
          >
            {times > 1 ? `${tick.name} × ${times}` : tick.name}
          </Button>
        );
      })}
    </>
  );
}

/** The ticks that a hand's tiles cannot show: its flags, and the house bonuses. */
export function UnseenTicks(props: Props) {
  const ticks = props.ticks.filter(({ via }) => via === "flags" || via === "bonuses");
  if (ticks.length === 0) return null;
  return (
    <fieldset>
      <legend class="label">{t("Anything else?")}</legend>
      <Grid columns={ticks.length === 2 ? 2 : 3}>
        <TickButtons {...props} ticks={ticks} />
      </Grid>
    </fieldset>
  );
}
