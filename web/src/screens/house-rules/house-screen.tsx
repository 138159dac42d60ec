// The house-rules editor. Away from a table, a change applies at once. At a table, changes must be
// confirmed, and apply from then on.
import "./house.css";
import { useEffect, useState } from "preact/hooks";
import { call, useAnswer } from "../../api";
import type { Description } from "../../api/types.gen";
import { StartingPoints } from "../../features/rules/starting-points";
import { t } from "../../lib/i18n";
import { back } from "../../lib/router";
import { adoptRules, type RulesSource, rules } from "../../state/rules";
import { table } from "../../state/table";
import { post, type TableEvent } from "../../sync/outbox";
import { BarButton, Button, Card, hideToast, Label, Notice, Row, Screen, Waiting } from "../../ui";
import { BonusesSheet } from "./bonuses";
import { type Editing, offerUndo } from "./editing";
import { FilesSheet } from "./files-sheet";
import { askToPlayForMoney } from "./money-on";
import { dropPending, keepPending, type Pending, pendingRules } from "./pending";
import { SectionSheet } from "./section-sheet";

type Open = "presets" | "bonuses" | "files" | { section: string };

function changedInWords(count: number): string | undefined {
  return count > 0 ? t("{count} changed", { count }) : undefined;
}

type Settings = Editing["editor"]["sections"][number]["settings"];

/** Words the stake, which is the first thing to check. */
function stakeIn(settings: Settings): string | undefined {
  const stake = settings.find(({ key }) => key === "money.stake");
  return stake && `${stake.label}: ${stake.words}`;
}

function hasMarkersEnough(settings: Settings): boolean {
  const target = Number(settings.find(({ key }) => key === "markers.target")?.value);
  return table.value?.players.some(({ markers }) => markers >= target) ?? false;
}

/** Posts the changed rules, and returns whether the table took them. */
async function confirmAtTable(pending: Pending, forMoney: boolean): Promise<boolean> {
  let renames: TableEvent[] | undefined = [];
  if (table.value && !table.value.for_money && forMoney) {
    renames = await askToPlayForMoney(table.value);
  }
  if (!renames) return false;
  return post([...renames, { kind: "rules", rules: pending.rules }], { seen: pending.moment.seen });
}

export function HouseScreen() {
  const atTable = table.value !== null;
  const pending = pendingRules();
  const source: RulesSource = pending?.rules ?? rules.value.rules;
  const asked = useAnswer("house.editor", { rules: source });
  const [open, setOpen] = useState<Open | null>(null);
  const editor = asked.last;

  useEffect(() => hideToast, []); // an Undo that was offered here means nothing on another screen

  function use(described: Description): void {
    if (atTable) keepPending(described.rules);
    else adoptRules(described);
  }
  const latest = () => pendingRules()?.rules ?? rules.value.rules;

  async function done(): Promise<void> {
    if (pending && !(await confirmAtTable(pending, editor?.for_money ?? false))) return;
    dropPending();
    back();
  }

  const title = t("House rules");
  const drop = pending && (
    <Button kind="link" onClick={dropPending}>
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
      <Button kind="main" disabled={asked.busy && pending !== null} onClick={done}>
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
      {open === "presets" && (
        <StartingPoints
          current={editor.rules}
          atTable={atTable}
          onPick={(picked) => {
            use(picked);
            offerUndo(editing, t("Now starting from {name}.", { name: picked.name }));
          }}
          onClose={editing.close}
        />
      )}
      {open === "bonuses" && <BonusesSheet editing={editing} />}
      {open === "files" && <FilesSheet editing={editing} />}
    </Screen>
  );
}
