// The tile sets that have been taught, and which of them this phone reads with.
import { useState } from "preact/hooks";
import { call, useAnswer } from "../../api";
import { setInUse } from "../../features/hand-photo/read-photo";
import { t } from "../../lib/i18n";
import { back } from "../../lib/router";
import { tileSet } from "../../state/tile-set";
import { ask, BarButton, Button, Screen, Switch, Waiting } from "../../ui";
import { Lesson } from "./lesson";

export function TeachScreen() {
  const { last: known, error, retry } = useAnswer("tile_sets.listed", {});
  const [teaching, setTeaching] = useState<string | null>(null);
  const title = t("Our tiles");
  if (!known) {
    return (
      <Screen title={title}>
        <Waiting error={error} retry={retry} />
      </Screen>
    );
  }

  const names = known.sets.map(({ name }) => name);
  if (teaching !== null || names.length === 0) {
    const leave = () => {
      // A first lesson opens at once, so it also leads straight back to the hand that offered it.
      if (names.length === 0) return back();
      retry();
      setTeaching(null);
    };
    return <Lesson lessons={known.lessons} known={names} name={teaching ?? title} leave={leave} />;
  }

  async function manage(name: string): Promise<void> {
    const choices = [
      { value: "teach", label: t("Teach it again") },
      { value: "forget", label: t("Forget this set") },
    ];
    const chosen = await ask({ title: name, choices });
    if (chosen === "teach") setTeaching(name);
    if (chosen !== "forget") return;
    const sure = [{ value: true, label: t("Forget"), main: true }];
    const text = t("No phone will read with it any more.");
    if (!(await ask({ title: t("Forget {name}?", { name }), text, choices: sure }))) return;
    await call("tile_sets.forget", { name });
    retry();
  }

  const footer = (
    <Button kind="main" onClick={() => setTeaching("")}>
      {t("Teach another set")}
    </Button>
  );
  return (
    <Screen title={title} class="teach" footer={footer}>
      <p>
        {t(
          "This phone reads photos with the set that is switched on. It also learns the tiles that you correct in a hand that you confirm.",
        )}
      </p>
      {known.sets.map(({ name, tiles }) => (
        <div key={name} class="card taught-set">
          <Switch
            label={name}
            hint={t("Knows {count} tiles", { count: tiles })}
            checked={name === setInUse(names)}
            onChange={(on) => {
              tileSet.value = on ? name : "";
            }}
          />
          <BarButton
            icon="pencil"
            label={t("Change {name}", { name })}
            onClick={() => manage(name)}
          />
        </div>
      ))}
    </Screen>
  );
}
