import type { ComponentType } from "preact";
import { useErrorBoundary, useLayoutEffect } from "preact/hooks";
import { asApiError } from "../api";
import { t } from "../lib/i18n";
import { sheets } from "../lib/navigation-stack";
import { platform } from "../lib/platform";
import { address, goHome, type Params, route } from "../lib/router";
import { describeOwnRules, ownRulesError, rulesIfKnown } from "../state/rules";
import { table } from "../state/table";
import { connectionError } from "../sync/polling";
import { Button, dismissPrompts, Prompts, Screen, Toast, Waiting } from "../ui";
import { screenFor } from "./routes";

function Unready({ error, retry }: { error: Error | null; retry?: () => unknown }) {
  const home = <Button onClick={() => goHome()}>{t("Home")}</Button>;
  return (
    <Screen title="Mahjong Table Companion" back="none" footer={error && home}>
      <Waiting error={error} retry={retry} />
    </Screen>
  );
}

function Guarded({ Page, params }: { Page: ComponentType<{ params: Params }>; params: Params }) {
  const [error] = useErrorBoundary();
  if (!error) return <Page params={params} />;
  return <Unready error={asApiError(error)} retry={() => location.reload()} />;
}

function CurrentScreen() {
  const { token, name, params } = route.value;
  const Takeover = platform.takeover?.value;
  if (Takeover) return <Takeover />;
  if (token && !table.value) return <Unready error={connectionError.value} />;
  if (name && !rulesIfKnown.value) {
    return <Unready error={ownRulesError.value} retry={describeOwnRules} />;
  }
  return <Guarded key={address.value} Page={screenFor(name, token !== null)} params={params} />;
}

export function App() {
  // A question belongs to the screen that put it.
  useLayoutEffect(() => dismissPrompts, [address.value]);
  return (
    <>
      {platform.Banner && <platform.Banner />}
      <CurrentScreen />
      <Prompts />
      {sheets.value.length === 0 && <Toast />}
    </>
  );
}
