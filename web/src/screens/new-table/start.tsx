// A new table, in three steps. `card` and `name` come from a club's card.
import { useEffect } from "preact/hooks";
import { t } from "../../lib/i18n";
import { backTo, go, type Params, replace } from "../../lib/router";
import { rules } from "../../state/rules";
import { BarButton, Button, Notice, Screen, toastError, Waiting } from "../../ui";
import { Game } from "./game";
import { beginFromTheHostsRules, playerNames, repeatedName, startTable } from "./plan";
import { Stakes } from "./stakes";
import { Who } from "./who";

function Preparing({ params }: { params: Params }) {
  useEffect(() => {
    let wanted = true;
    beginFromTheHostsRules()
      .catch(toastError)
      .then(() => wanted && replace("start", { ...params, step: "who" }));
    return () => {
      wanted = false;
    };
  }, []);
  return (
    <Screen title={t("New table")}>
      <Waiting />
    </Screen>
  );
}

export function Start({ params }: { params: Params }) {
  const { step, card, name } = params;
  if (!step) return <Preparing params={params} />;
  const numbered = (number: number) => t("{number} of 3", { number });
  const next = (to: string, disabled = false) => (
    <Button kind="main" disabled={disabled} onClick={() => go("start", { ...params, step: to })}>
      {t("Next")}
    </Button>
  );

  if (step === "who") {
    const repeated = repeatedName();
    const footer = (
      <>
        {repeated && (
          <Notice tone="error">
            {t("Two players are called {name}. Add an initial.", { name: repeated })}
          </Notice>
        )}
        {next("game", repeated !== undefined)}
      </>
    );
    return (
      <Screen title={name ?? t("Who is playing?")} subtitle={numbered(1)} footer={footer}>
        <Who named={name !== undefined} />
      </Screen>
    );
  }
  if (step === "game") {
    const least = rules.value.least_players;
    const tooFew = playerNames().length < least;
    const footer = (
      <>
        {tooFew && (
          <Notice tone="error">{t("This game needs {count} players.", { count: least })}</Notice>
        )}
        {next("stakes", tooFew)}
      </>
    );
    return (
      <Screen title={t("Which game?")} subtitle={numbered(2)} footer={footer}>
        <Game />
      </Screen>
    );
  }
  const footer =
    rules.value.for_money && playerNames().includes("") ? (
      <Button kind="main" onClick={() => backTo("start", { ...params, step: "who" })}>
        {t("Money needs names: add them")}
      </Button>
    ) : (
      <Button kind="main" onClick={() => startTable(card, name)}>
        {t("Start playing")}
      </Button>
    );
  const editor = (
    <BarButton icon="rules" label={t("Rules")} showLabel onClick={() => go("house")} />
  );
  return (
    <Screen title={t("What stakes?")} subtitle={numbered(3)} action={editor} footer={footer}>
      <Stakes />
    </Screen>
  );
}
