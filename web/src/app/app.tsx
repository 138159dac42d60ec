// The root component. It shows the address's screen once the table and its rules are known.
import type { ComponentType } from "preact";
import { useErrorBoundary, useLayoutEffect } from "preact/hooks";
import { asApiError } from "../api";
import { t } from "../lib/i18n";
import { sheets } from "../lib/navigation-stack";
import { platform } from "../lib/platform";
import { address, goHome, isAtLink, type Params, route } from "../lib/router";
import { LinkScreen } from "../screens/link/link-screen";
import { describeOwnRules, ownRulesError, rulesIfKnown } from "../state/rules";
import { table } from "../state/table";
import { connectionError } from "../sync/polling";
import { Button, dismissPrompts, Prompts, Screen, Toast, Waiting } from "../ui";
import { loadRoutes, routes, routesError } from "./lazy-routes";

const NEED_NO_RULES = ["", "settings"]; // so they open while a phone's engine is still on its way

const reload = () => location.reload();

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
  return <Unready error={asApiError(error)} retry={reload} />;
}

function CurrentScreen() {
  const { token, name, params } = route.value;
  const Takeover = platform.takeover?.value;
  if (Takeover) return <Takeover />;
  if (isAtLink.value) return <Guarded key={address.value} Page={LinkScreen} params={params} />;
  if (!routes.value) {
    return routesError.value && <Unready error={routesError.value} retry={reload} />;
  }
  if (token && !table.value) return <Unready error={connectionError.value} />;
  if (!NEED_NO_RULES.includes(name) && !rulesIfKnown.value) {
    return <Unready error={ownRulesError.value} retry={describeOwnRules} />;
  }
  const Page = routes.value.screenFor(name, token !== null);
  return <Guarded key={address.value} Page={Page} params={params} />;
}

export function App() {
  // A question belongs to the screen that put it.
  useLayoutEffect(() => dismissPrompts, [address.value]);
  useLayoutEffect(() => {
    if (!isAtLink.value) loadRoutes();
  }, [isAtLink.value]);
  return (
    <>
      {platform.Banner && <platform.Banner />}
      <CurrentScreen />
      <Prompts />
      {sheets.value.length === 0 && <Toast />}
    </>
  );
}
