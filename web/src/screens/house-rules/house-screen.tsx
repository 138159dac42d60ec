// The house-rules editor. Alone, a change is in force at once; a table confirms, from then on.
import "./house.css";
import { useState } from "preact/hooks";
import { call, useAnswer } from "../../api";
import type { Description } from "../../api/types.gen";
import { t } from "../../lib/i18n";
import { recall, remember } from "../../lib/local-storage";
import { back } from "../../lib/router";
import { adoptRules, type RulesSource, rules } from "../../state/rules";
import { table, token } from "../../state/table";
import { type Moment, moment, post } from "../../sync/outbox";
import { BarButton, Button, Card, Label, Notice, Row, Screen, Waiting } from "../../ui";
import { BonusesSheet } from "./bonuses";
import type { Editing } from "./editing";
import { FilesSheet } from "./files-sheet";
import { PresetsSheet } from "./presets-sheet";
import { SectionSheet } from "./section-sheet";

interface Pending {
  rules: Description["rules"];
  moment: Moment;
}

type Open = "presets" | "bonuses" | "files" | { section: string };

function changedInWords(count: number): string | undefined {
  return count > 0 ? t("{count} changed", { count }) : undefined;
}

type Settings = Editing["editor"]["sections"][number]["settings"];

/** The stake counts as no difference from the preset, but it is the first thing to check. */
function stakeIn(settings: Settings): string | undefined {
  const stake = settings.find(({ key }) => key === "money.stake");
  return stake && `${stake.label}: ${stake.words}`;
}

function hasMarkersEnough(settings: Settings): boolean {
  const target = Number(settings.find(({ key }) => key === "markers.target")?.value);
  return table.value?.players.some(({ markers }) => markers >= target) ?? false;
}

export function HouseScreen() {
  const key = `draft:${token.value}:house`;
  const atTable = table.value !== null;
  const pending = atTable ? recall<Pending>(key) : null;
  const source: RulesSource = pending?.rules ?? rules.value.rules;
  const asked = useAnswer("house.editor", { rules: source });
  const [open, setOpen] = useState<Open | null>(null);
  const editor = asked.last;

  function use(described: Description): void {
    if (!atTable) adoptRules(described);
    // The table merges it with what others change meanwhile, so it must know what its author saw.
    else
      remember(key, { rules: described.rules, moment: recall<Pending>(key)?.moment ?? moment() });
  }
  const latest = () => (atTable && recall<Pending>(key)?.rules) || rules.value.rules;

  async function done(): Promise<void> {
    if (
      pending &&
      !(await post({ kind: "rules", rules: pending.rules }, { seen: pending.moment.seen }))
    )
      return;
    remember(key, null);
    back();
  }

  const title = t("House rules");
  const drop = pending && (
    <Button kind="link" onClick={() => remember(key, null)}>
      {t("Drop my changes")}
    </Button>
  );
  if (!editor || asked.error) {
    return (
      <Screen title={title} footer={drop}>
        <Waiting error={asked.error} retry={asked.retry} />
      </Screen>
    );
  }

  const editing: Editing = {
    editor,
    atTable,
    use,
    change: async (change) => use(await call("house.change", { rules: latest(), ...change })),
    close: () => setOpen(null),
  };
  const footer = (
    <>
      {pending && (
        <Notice tone="ask">
          <div class="spread not-yet">
            {t("Not in use yet.")}
            {drop}
          </div>
          {hasMarkersEnough(editor.sections.flatMap(({ settings }) => settings)) &&
            t(
              "Somebody has that many markers already. The next winner with enough takes the jai alai.",
            )}
        </Notice>
      )}
      <Button kind="main" onClick={done}>
        {pending ? t("Use these from now on") : t("Done")}
      </Button>
    </>
  );
  const section = editor.sections.find(
    ({ id }) => typeof open === "object" && id === open?.section,
  );
  const more = (
    <BarButton icon="menu" label={t("More")} showLabel onClick={() => setOpen("files")} />
  );
  return (
    <Screen title={title} class="house" action={more} footer={footer}>
      <Card>
        <Row
          title={editor.name}
          detail={t("Start from other rules")}
          onClick={() => setOpen("presets")}
        />
        {editor.differences.length > 0 && (
          <div class="differences small">
            <strong>{t("Differs from {preset}:", { preset: editor.preset_name })}</strong>
            {editor.differences.map((words, place) => (
              <span key={place} class="differs">
                {words}
              </span>
            ))}
          </div>
        )}
      </Card>
      <Label>{t("Change a rule")}</Label>
      <div>
        {editor.sections.map(({ id, title: words, changed, settings }) => (
          <Row
            key={id}
            title={words}
            detail={[stakeIn(settings), changedInWords(changed)].filter(Boolean).join(" · ")}
            onClick={() => setOpen({ section: id })}
          />
        ))}
        <Row
          title={t("House bonuses")}
          detail={editor.bonuses.map(({ name }) => name).join(" · ")}
          onClick={() => setOpen("bonuses")}
        />
      </div>
      {section && <SectionSheet section={section} editing={editing} />}
      {open === "presets" && <PresetsSheet editing={editing} />}
      {open === "bonuses" && <BonusesSheet editing={editing} />}
      {open === "files" && <FilesSheet editing={editing} />}
    </Screen>
  );
}
