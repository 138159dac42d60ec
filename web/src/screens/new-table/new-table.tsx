// A new table, in three steps. `card` and `name` come from a club's card.
import { useEffect } from "preact/hooks";
import { t } from "../../lib/i18n";
import { backTo, go, type Params, replace } from "../../lib/router";
import { rules } from "../../state/rules";
import { BarButton, Button, hideToast, Notice, Screen, toastError, Waiting } from "../../ui";
import { HowYouPlay } from "./how-you-play";
import { beginFromTheHostsRules, playerNames, repeatedName, startTable } from "./plan";
import { Stakes } from "./stakes";
import { confirmBlankNames, Who } from "./who";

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
    <Screen title={t("Who is playing?")}>
      <Waiting />
    </Screen>
  );
}

function WhoStep({ params }: { params: Params }) {
  const repeated = repeatedName();
  async function next(): Promise<void> {
    if (await confirmBlankNames()) go("start", { ...params, step: "game" });
  }
  const footer = (
    <>
      {repeated && (
        <Notice tone="error">
          {t("Two players are called {name}. Add an initial.", { name: repeated })}
        </Notice>
      )}
      <Button kind="main" disabled={repeated !== undefined} onClick={next}>
        {t("Next")}
      </Button>
    </>
  );
  return (
    <Screen title={params.name ?? t("Who is playing?")} footer={footer}>
      <Who named={params.name !== undefined} />
    </Screen>
  );
}

function GameStep({ params }: { params: Params }) {
  const least = rules.value.least_players;
  const tooFew = playerNames().length < least;
  useEffect(() => hideToast, []); // an Undo that was offered here means nothing on another screen
  const footer = (
    <>
      {tooFew && (
        <Notice tone="error">{t("This game needs {count} players.", { count: least })}</Notice>
      )}
      <Button
        kind="main"
        disabled={tooFew}
        onClick={() => go("start", { ...params, step: "stakes" })}
      >
        {t("Next")}
      </Button>
    </>
  );
  const label = rules.value.for_money ? t("All prices") : t("All rules");
  const editor = <BarButton label={label} showLabel onClick={() => go("house")} />;
  return (
    <Screen title={t("How do you play?")} action={editor} footer={footer}>
      <HowYouPlay />
    </Screen>
  );
}

function StakesStep({ params }: { params: Params }) {
  const forMoney = rules.value.for_money;
  let footer = (
    <Button kind="main" onClick={() => startTable(params.card, params.name)}>
      {t("Start playing")}
    </Button>
  );
  if (forMoney && playerNames().includes("")) {
    footer = (
      <Button kind="main" onClick={() => backTo("start", { ...params, step: "who" })}>
        {t("Money needs names: add them")}
      </Button>
    );
  }
  return (
    <Screen title={forMoney ? t("What stakes?") : t("Just for fun")} footer={footer}>
      <Stakes />
    </Screen>
  );
}

export function NewTable({ params }: { params: Params }) {
  if (!params.step) return <Preparing params={params} />;
  if (params.step === "who") return <WhoStep params={params} />;
  if (params.step === "game") return <GameStep params={params} />;
  return <StakesStep params={params} />;
}
