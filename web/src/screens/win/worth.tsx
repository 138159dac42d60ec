// What a win with no tiles is worth: ticked ambitions, or a row of faan.
import { useState } from "preact/hooks";
import { useAnswer } from "../../api";
import type { Description } from "../../api/types.gen";
import { t } from "../../lib/i18n";
import { nameOf } from "../../state/table";
import { ask, Button, Choice, Grid, Sheet } from "../../ui";
import { isTicked, type WinDraft } from "./draft";
import { type Tick, TickButtons, timesTicked } from "./ticks";

const TICKS_IN_VIEW = 9;

interface Props {
  rules: Description;
  draft: WinDraft;
  onChange(draft: WinDraft): void;
}

/** What the ticks come to, and which others no hand could hold with them. */
function useTicked({ rules, draft }: Props): { worth: string; impossible: string[] } {
  const { ambitions, flags, bonuses, flowers, discarder } = draft;
  // Only whether the tile was drawn or thrown matters here, so any two seats will do.
  const source = discarder === null ? { self_drawn: true } : { discarder: 1 };
  const seats = discarder !== undefined && { winner: 0, ...source };
  const ticked = { ambitions: ambitions ?? [], flags, bonuses, flowers };
  const request = { rules: rules.rules, ...ticked, ...seats };
  const { last } = useAnswer("referee.check", request);
  return { worth: last?.answer.worth ?? "", impossible: last?.cannot_tick ?? [] };
}

function namesTicked(ticks: Tick[], draft: WinDraft): string {
  const ticked = ticks.filter((tick) => timesTicked(draft, tick) > 0);
  return ticked.map((tick) => tick.name).join(", ");
}

function TickSheet(props: Props & { ticks: Tick[]; onClose(): void }) {
  const { worth, impossible } = useTicked(props);
  const done = (
    <Button kind="main" detail={worth} onClick={props.onClose}>
      {t("Done")}
    </Button>
  );
  return (
    <Sheet title={props.rules.words.ambitions} onClose={props.onClose} footer={done}>
      <Grid columns={2}>
        <TickButtons {...props} impossible={impossible} />
      </Grid>
    </Sheet>
  );
}

export function Ambitions(props: Props) {
  const [open, setOpen] = useState(false);
  const { impossible } = useTicked(props);
  const { ticks } = props.rules;
  if (ticks.length === 0) return null;
  const inView = ticks.length > TICKS_IN_VIEW ? TICKS_IN_VIEW - 1 : ticks.length;
  const rest = ticks.slice(inView);
  const count = rest.filter((tick) => timesTicked(props.draft, tick) > 0).length;
  return (
    <fieldset>
      <legend class="label">{t("Any ambitions?")}</legend>
      <Grid columns={3}>
        <TickButtons {...props} ticks={ticks.slice(0, inView)} impossible={impossible} />
        {rest.length > 0 && (
          <Button
            pressed={count > 0}
            detail={count > 1 ? t("{count} ticked", { count }) : namesTicked(rest, props.draft)}
            onClick={() => setOpen(true)}
          >
            {t("More…")}
          </Button>
        )}
      </Grid>
      {open && <TickSheet {...props} ticks={rest} onClose={() => setOpen(false)} />}
    </fieldset>
  );
}

function TickedWorth(props: Props) {
  const { rules, draft } = props;
  const count = rules.ticks.filter((tick) => timesTicked(draft, tick) > 0).length;
  return <>{useTicked(props).worth || t("{count} ticked", { count })}</>;
}

export function Faan(props: Props & { playing: number[] }) {
  const { rules, draft, playing, onChange } = props;
  const [open, setOpen] = useState(false);
  const liable = draft.liable ?? null;

  function sayFaan(faan: number): void {
    // The faan that the table counted is the whole of it, so what was ticked no longer adds.
    onChange({ ...draft, faan, ambitions: null, flags: [], bonuses: [], flowers: null });
  }

  function openPatterns(): void {
    onChange({ ...draft, faan: null, ambitions: draft.ambitions ?? [] });
    setOpen(true);
  }

  async function askLiable(): Promise<void> {
    const others = playing.filter((person) => person !== draft.winner);
    const person = await ask<number | null>({
      title: t("Who is liable?"),
      text: t("That player pays what all three would have paid."),
      columns: 2,
      choices: [
        ...others.map((other) => ({ value: other, label: nameOf(other) })),
        { value: null, label: t("Nobody") },
      ],
    });
    if (person !== undefined) onChange({ ...draft, liable: person });
  }

  return (
    <>
      <Choice
        label={t("How many faan?")}
        columns={rules.faan_rows.length > 12 ? 5 : 4}
        options={rules.faan_rows.map(({ faan, worth, is_limit }) => ({
          value: faan,
          label: is_limit ? `${faan}+` : String(faan),
          detail: worth,
        }))}
        value={draft.faan ?? undefined}
        onChange={sayFaan}
      />
      <Grid columns={rules.has_liability ? 2 : 1}>
        <Button
          pressed={isTicked(draft)}
          detail={isTicked(draft) && <TickedWorth {...props} />}
          onClick={openPatterns}
        >
          {t("Tick the patterns…")}
        </Button>
        {rules.has_liability && (
          <Button
            pressed={liable !== null}
            detail={liable !== null && nameOf(liable)}
            onClick={askLiable}
          >
            {t("Liable…")}
          </Button>
        )}
      </Grid>
      {open && <TickSheet {...props} ticks={rules.ticks} onClose={() => setOpen(false)} />}
    </>
  );
}
