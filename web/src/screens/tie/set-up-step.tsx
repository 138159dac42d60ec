// A tie's first step: who threw what, and who calls.

import { InputChoices } from "../../features/hand-editor/input-choices";
import { playingSuits } from "../../features/hand-model/hand-state";
import { nameAt, playing } from "../../features/hand-model/table-context";
import { t } from "../../lib/i18n";
import { TileKeys } from "../../tiles";
import { Button, Choice, Notice, Screen, Ticks } from "../../ui";
import { isSetUp } from "./tie-draft";
import type { Tying } from "./use-tie";

const FEWEST_FOR_A_TIE = 3;

export function WaysInFor({ tie, person }: { tie: Tying; person: number }) {
  const words = t("{name}'s hand", { name: nameAt(tie.place, person) });
  return <InputChoices editing={tie.editingOf(person)} read={tie.readFor(person)} words={words} />;
}

/** `lacking` is the first caller who has shown no tiles. */
export function SetUpStep({ tie, lacking }: { tie: Tying; lacking: number | undefined }) {
  const { title, draft, place, callers } = tie;
  const people = playing(place);
  if (people.length < FEWEST_FOR_A_TIE) {
    return (
      <Screen title={title}>
        <Notice>{t("A tie takes three players: one to throw, and two to call.")}</Notice>
      </Screen>
    );
  }

  const set: Tying["set"] = (change) => tie.set({ ...change, begun: false });
  // With three at the table, the two who did not throw are the callers.
  const threw = (discarder: number) =>
    set(people.length === FEWEST_FOR_A_TIE ? { discarder, callers: people } : { discarder });
  const options = people.map((person) => ({ value: person, label: nameAt(place, person) }));
  const isReady = isSetUp(draft, place);
  const next = (
    <Button kind="main" disabled={!isReady} onClick={() => tie.set({ begun: true })}>
      {t("Next")}
    </Button>
  );
  const footer = isReady && lacking !== undefined ? <WaysInFor tie={tie} person={lacking} /> : next;
  return (
    <Screen title={title} class="tie" footer={footer}>
      <Choice
        label={t("Who threw it?")}
        options={options}
        value={draft.discarder}
        onChange={threw}
      />
      <fieldset>
        <legend class="label">{t("Which tile?")}</legend>
        <TileKeys
          suits={playingSuits(place.rules)}
          chosen={draft.tile}
          onPick={(tile) => set({ tile })}
        />
      </fieldset>
      <Ticks
        label={t("Who calls Mahjong?")}
        options={options.map((option) => ({
          ...option,
          disabled: option.value === draft.discarder,
        }))}
        values={callers}
        onChange={(ticked) => set({ callers: ticked })}
      />
    </Screen>
  );
}
