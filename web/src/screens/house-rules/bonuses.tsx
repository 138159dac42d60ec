// A table's own bonuses.
import { useState } from "preact/hooks";
import { t } from "../../lib/i18n";
import { Button, Choice, Field, prompt, Row, Sheet, Stepper } from "../../ui";
import { type Editing, type Editor, offerUndo } from "./editing";
import { FormSheet } from "./form-sheet";

type Bonus = Omit<Editor["bonuses"][number], "words">;

const NEW_BONUS: Bonus = { name: "", price: "", instant: false, markers: 0, times: 1 };
const LONGEST_NAME = 40;
const MOST_STEPS = 10;

interface FormProps {
  start: Bonus;
  hasMarkers: boolean;
  save(bonus: Bonus): Promise<void>;
  remove?(): Promise<void>;
  close(): void;
}

function BonusForm({ start, hasMarkers, save, remove, close }: FormProps) {
  const [bonus, setBonus] = useState(start);
  const set = (change: Partial<Bonus>) => setBonus({ ...bonus, ...change });
  const submit = () => save({ ...bonus, times: bonus.instant ? 1 : bonus.times });
  return (
    <FormSheet
      title={t("House bonus")}
      verb={remove ? t("Set") : t("Add")}
      submit={submit}
      close={close}
    >
      {() => (
        <>
          <Field
            label={t("Name")}
            value={bonus.name}
            maxLength={LONGEST_NAME}
            onInput={(name) => set({ name })}
          />
          <Choice
            label={t("When is it paid?")}
            options={[
              { value: false, label: t("With a win") },
              { value: true, label: t("At once") },
            ]}
            value={bonus.instant}
            onChange={(instant) => set({ instant })}
          />
          <Field
            label={t("Price")}
            value={bonus.price}
            inputMode="decimal"
            onInput={(price) => set({ price })}
          />
          {(hasMarkers || start.markers > 0) && (
            <Stepper
              label={t("Markers")}
              value={bonus.markers}
              max={MOST_STEPS}
              onChange={(markers) => set({ markers })}
            />
          )}
          {!bonus.instant && (
            <Stepper
              label={t("Multiplies the hand by")}
              value={bonus.times}
              min={1}
              max={MOST_STEPS}
              onChange={(times) => set({ times })}
            />
          )}
          {remove && (
            <Button kind="link" onClick={() => remove().then(close)}>
              {t("Remove")}
            </Button>
          )}
        </>
      )}
    </FormSheet>
  );
}

export function BonusesSheet({ editing }: { editing: Editing }) {
  const listed = editing.editor.bonuses;
  const bonuses = listed.map(({ words, ...bonus }): Bonus => bonus);
  const hasMarkers = editing.editor.sections
    .flatMap(({ settings }) => settings)
    .some(({ key, value }) => key === "markers.enabled" && value === true);

  function edit(place: number): void {
    const start = bonuses[place];
    const replace = (...others: Bonus[]) =>
      editing.change({
        bonuses: [...bonuses.slice(0, place), ...others, ...bonuses.slice(place + 1)],
      });
    async function remove(): Promise<void> {
      await replace();
      offerUndo(editing, t("{name} is removed.", { name: start?.name ?? "" }));
    }
    prompt((done) => (
      <BonusForm
        start={start ?? NEW_BONUS}
        hasMarkers={hasMarkers}
        save={replace}
        remove={start && remove}
        close={() => done()}
      />
    ));
  }

  const add = (
    <Button icon="plus" onClick={() => edit(bonuses.length)}>
      {t("Add a bonus")}
    </Button>
  );
  return (
    <Sheet title={t("House bonuses")} class="house" onClose={editing.close} footer={add}>
      {listed.length === 0 && (
        <p>{t("Anything else that your table pays for, under its own name.")}</p>
      )}
      {listed.map(({ name, words, instant }, place) => (
        <Row
          key={name}
          title={name}
          detail={instant ? t("At once") : t("With a win")}
          end={<span class="value">{words}</span>}
          onClick={() => edit(place)}
        />
      ))}
    </Sheet>
  );
}
