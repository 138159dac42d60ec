// A night's link, read-only. It draws what the link holds, so it needs no engine and no rules.
import { useMemo } from "preact/hooks";
import type { Report } from "../../api/types.gen";
import { type LinkFault, readLink } from "../../features/sharing/read-link";
import { titleOf } from "../../features/sharing/report-words";
import { Statement } from "../../features/sharing/statement";
import { t } from "../../lib/i18n";
import { goHome, type Params } from "../../lib/router";
import { Button, Notice, Screen } from "../../ui";
import { EveryHand } from "./every-hand";
import { Overview } from "./overview";
import "./link.css";

function faultInWords(fault: LinkFault): string {
  switch (fault) {
    case "cut short":
      return t("This link was cut short. Ask for it to be sent again.");
    case "altered":
      return t("This link was changed on its way. Ask for it to be sent again.");
    case "newer":
      return t("This link is from a newer companion. Update to open it.");
    case "too large":
      return t("This link holds more than a night's link may.");
  }
}

function Unreadable({ fault }: { fault: LinkFault }) {
  const home = <Button onClick={() => goHome()}>{t("Home")}</Button>;
  return (
    <Screen title={t("Mahjong night")} back="none" footer={home}>
      <Notice tone="error">{faultInWords(fault)}</Notice>
      <p class="muted">{t("Nothing on this phone has changed.")}</p>
    </Screen>
  );
}

function Readable({ report, params }: { report: Report; params: Params }) {
  const player = Number(params.player);
  const person = report.players[player];
  if (person) {
    return (
      <Screen title={person.name} subtitle={report.scope === "season" ? t("Season") : undefined}>
        <Statement report={report} player={player} />
      </Screen>
    );
  }
  if (params.hands) {
    return (
      <Screen title={titleOf(report)}>
        <EveryHand report={report} />
      </Screen>
    );
  }
  return <Overview report={report} code={params.n ?? ""} />;
}

export function LinkScreen({ params }: { params: Params }) {
  const report = useMemo(() => readLink(params.n ?? ""), [params.n]);
  if (typeof report === "string") return <Unreadable fault={report} />;
  return <Readable report={report} params={params} />;
}
