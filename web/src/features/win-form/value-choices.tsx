// The buttons that value a win with no tiles: its ambitions, or its faan.
import { useState } from "preact/hooks";
import { useAnswer } from "../../api";
import { t } from "../../lib/i18n";
import { Button, Choice, Grid, Sheet } from "../../ui";
import { countsFaan, type Tick, type Ticked, timesTicked, withFaan } from "../hand-model/claim";
import type { TableContext } from "../hand-model/table-context";
import { type WinDraft, winRequest } from "../hand-model/win-draft";
import { showAmbitions } from "../learn";
import { TickButtons } from "./ticks";

const TICKS_IN_VIEW = 9;
const MOST_IN_FOUR_COLUMNS = 12;

interface Props {
  draft: WinDraft;
  context: TableContext;
  onChange(ticked: Ticked): void;
}

/** What the ticks come to, and which others no hand could hold with them. */
function useTickedWorth({ draft, context }: Props): { worth: string; impossible: string[] } {
  const rules = context.rules.rules;
  const request = winRequest({ ...draft, ambitions: draft.ambitions ?? [] }, context);
  const { last } = useAnswer("referee.check", { rules, ...request });
  return { worth: last?.answer.worth ?? "", impossible: last?.cannot_tick ?? [] };
}

/** "Escalera" for one tick, and "2 ticked" for more. */
function inWords(ticks: Tick[], draft: WinDraft): string {
  const ticked = ticks.filter((tick) => timesTicked(draft, tick) > 0);
  return ticked.length > 1
    ? t("{count} ticked", { count: ticked.length })
    : (ticked[0]?.name ?? "");
}

function MeaningsButton({ context }: Props) {
  return (
    <Button
      kind="link"
      class="beside-label"
      icon="help"
      label={t("What do these mean?")}
      onClick={() => showAmbitions(undefined, context.rules)}
    />
  );
}

function TickSheet(props: Props & { ticks: Tick[]; onClose(): void }) {
  const { draft, context, ticks, onChange, onClose } = props;
  const { worth, impossible } = useTickedWorth(props);
  const isByFaan = draft.ambitions === null && draft.faan !== null;
  const footer = (
    <>
      <Button kind="link" icon="help" onClick={() => showAmbitions(undefined, context.rules)}>
        {t("What do these mean?")}
      </Button>
      <Button
        kind="main"
        detail={isByFaan ? t("{faan} faan", { faan: draft.faan ?? 0 }) : worth}
        onClick={onClose}
      >
        {t("Done")}
      </Button>
    </>
  );
  return (
    <Sheet title={context.rules.words.ambitions} onClose={onClose} footer={footer}>
      <Grid columns={2}>
        <TickButtons ticks={ticks} ticked={draft} impossible={impossible} onChange={onChange} />
      </Grid>
    </Sheet>
  );
}

function Ambitions(props: Props & { ticks: Tick[] }) {
  const { draft, ticks, onChange } = props;
  const [open, setOpen] = useState(false);
  const { impossible } = useTickedWorth(props);
  const inView = ticks.length > TICKS_IN_VIEW ? TICKS_IN_VIEW - 1 : ticks.length;
  const [first, rest] = [ticks.slice(0, inView), ticks.slice(inView)];
  const restTicked = inWords(rest, draft);
  return (
    <fieldset class="value-choices">
      <legend class="label">{t("Any ambitions?")}</legend>
      <Grid columns={3}>
        <TickButtons ticks={first} ticked={draft} impossible={impossible} onChange={onChange} />
        {rest.length > 0 && (
          <Button pressed={restTicked !== ""} detail={restTicked} onClick={() => setOpen(true)}>
            {t("More…")}
          </Button>
        )}
      </Grid>
      <MeaningsButton {...props} />
      {open && <TickSheet {...props} ticks={rest} onClose={() => setOpen(false)} />}
    </fieldset>
  );
}

function PatternsWorth(props: Props) {
  return <>{useTickedWorth(props).worth}</>;
}

function Faan(props: Props & { ticks: Tick[] }) {
  const { draft, context, ticks, onChange } = props;
  const { rules } = context;
  const [open, setOpen] = useState(false);
  const isByPatterns = draft.ambitions !== null;
  // The prices are those of a faan that is chosen, which drops every tick but the bonuses.
  const { faan, ...request } = winRequest({ ...draft, ...withFaan(draft, 0) }, context);
  const prices = useAnswer("referee.faan", { rules: rules.rules, ...request }).last;
  const bonuses = ticks.filter(({ via }) => via === "bonuses");
  const patterns = ticks.filter(({ via }) => via !== "bonuses");
  const options = rules.faan_rows.map((row) => ({
    value: row.faan,
    label: row.is_limit ? `${row.faan}+` : String(row.faan),
    // A blank keeps the button's height until its price has come.
    detail:
      rules.for_money && (prices?.rows.find((each) => each.faan === row.faan)?.pays ?? "\u00a0"),
  }));
  return (
    <div class="value-choices">
      <Choice
        label={t("How many faan?")}
        columns={options.length > MOST_IN_FOUR_COLUMNS ? 5 : 4}
        options={options}
        value={isByPatterns ? undefined : (draft.faan ?? undefined)}
        onChange={(chosen) => onChange(withFaan(draft, chosen))}
      />
      {rules.for_money && <p class="beside-label muted small">{prices?.who_pays}</p>}
      <Grid columns={bonuses.length === 1 ? 2 : 1}>
        <Button
          pressed={isByPatterns || (bonuses.length > 1 && draft.hand.bonuses.length > 0)}
          detail={
            isByPatterns ? (
              <PatternsWorth {...props} />
            ) : (
              bonuses.length > 1 && inWords(bonuses, draft)
            )
          }
          onClick={() => setOpen(true)}
        >
          {bonuses.length > 1 ? t("Patterns and bonuses…") : t("Tick the patterns…")}
        </Button>
        {bonuses.length === 1 && (
          <TickButtons ticks={bonuses} ticked={draft} impossible={[]} onChange={onChange} />
        )}
      </Grid>
      {open && (
        <TickSheet
          {...props}
          ticks={bonuses.length > 1 ? [...bonuses, ...patterns] : patterns}
          onClose={() => setOpen(false)}
        />
      )}
    </div>
  );
}

/** `canBeSelfDrawn` is false in a tie, where the ticks that need a drawn tile are left out. */
export function ValueChoices({
  canBeSelfDrawn = true,
  ...props
}: Props & { canBeSelfDrawn?: boolean }) {
  const { rules } = props.context;
  const ticks = rules.ticks.filter((tick) => canBeSelfDrawn || !tick.self_drawn_only);
  if (countsFaan(rules)) return <Faan {...props} ticks={ticks} />;
  return ticks.length > 0 ? <Ambitions {...props} ticks={ticks} /> : null;
}
