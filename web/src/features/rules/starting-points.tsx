// The sheet that offers other rules to start from: unsaved ones, saved ones and the rulebooks.
import { call, useAnswer } from "../../api";
import type { Description, StartingPoint } from "../../api/types.gen";
import { t } from "../../lib/i18n";
import { Label, Notice, Row, Sheet, Waiting } from "../../ui";
import { putAside, setAside } from "./set-aside";

interface Props {
  current: Description["rules"];
  /** A night is one game in one currency, so a table is offered only rules that keep both. */
  atTable: boolean;
  onPick(rules: Description): void;
  onClose(): void;
}

export function StartingPoints({ current, atTable, onPick, onClose }: Props) {
  const request = { rules: current, earlier: setAside.value, at_table: atTable };
  const { last, error, retry } = useAnswer("house.starting_points", request);

  async function pick({ rules }: StartingPoint): Promise<void> {
    const described = await call("house.describe", { rules });
    putAside({ rules: current });
    onClose();
    onPick(described);
  }

  function group(title: string, points: StartingPoint[] = []) {
    if (points.length === 0) return null;
    return (
      <div>
        <Label>{title}</Label>
        {points.map((point, place) => (
          <Row key={place} title={point.name} detail={point.about} onClick={() => pick(point)} />
        ))}
      </div>
    );
  }

  return (
    <Sheet title={t("Start from")} onClose={onClose}>
      {!last && <Waiting error={error} retry={retry} />}
      {group(t("Your earlier changes"), last?.unsaved)}
      {group(t("Saved rules"), last?.saved)}
      {last?.notes.map((note) => (
        <Notice key={note} tone="ask">
          {note}
        </Notice>
      ))}
      {group(t("Rulebooks"), last?.presets)}
    </Sheet>
  );
}
