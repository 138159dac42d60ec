// The night's standings, who pays whom, and its end.
import { useState } from "preact/hooks";
import { useAnswer } from "../../api";
import type { SettleUp as Answer, TableView } from "../../api/types.gen";
import { WaitingEntries } from "../../features/entries/waiting-entries";
import { Chart } from "../../features/money/chart";
import { playAgain } from "../../features/nights/play-again";
import { chooseExport } from "../../features/sharing/export";
import { handlesChanged } from "../../features/sharing/handles";
import { HighlightCard, Results } from "../../features/sharing/report-parts";
import { hasMoney } from "../../features/sharing/report-words";
import {
  SendButton,
  SenderChoice,
  SendHandlesSwitch,
  senderName,
  useSend,
} from "../../features/sharing/send";
import { t } from "../../lib/i18n";
import { go } from "../../lib/router";
import { table, token } from "../../state/table";
import { queued } from "../../sync/queue";
import { BarButton, Button, Row, Screen, Waiting } from "../../ui";
import { endNight, reopenNight } from "./end-night";
import { WhoPays } from "./who-pays";

interface NightProps {
  view: TableView;
  night: Answer;
  asksSenderBelow: boolean;
}

function Night({ view, night, asksSenderBelow }: NightProps) {
  const { report, chart } = night;
  const openStatement = (player: number) => go("statement", { player: String(player) });
  const forMoney = hasMoney(report);
  return (
    <>
      {forMoney && <WhoPays view={view} night={night} />}
      {queued.value.length > 0 && <WaitingEntries />}
      <SendHandlesSwitch report={report} />
      <Results report={report} onPick={forMoney ? openStatement : undefined} />
      {forMoney && !view.ended && !view.cash && (
        <p class="muted small">{t("Is someone leaving early? Tap their name to cash out.")}</p>
      )}
      {!asksSenderBelow && <SenderChoice />}
      <HighlightCard label={t("Best hand")} hand={report.best} />
      {forMoney && (
        <Chart
          label={t("Balances after each hand")}
          names={report.players.map(({ name }) => name)}
          steps={chart}
        />
      )}
      <div>
        {view.ended && <Row icon="people" title={t("Play again")} onClick={() => playAgain()} />}
        {!view.ended && <Row icon="chart" title={t("Season")} onClick={() => go("season")} />}
        <Row icon="qr" title={t("Show the table")} onClick={() => go("show-table")} />
        <Row icon="file" title={t("Export")} onClick={chooseExport} />
        {view.ended && !view.next_token && (
          <Row icon="undo" title={t("Reopen this night")} onClick={reopenNight} />
        )}
      </div>
    </>
  );
}

function SendSoFar() {
  return <BarButton icon="share" label={t("Send")} showLabel onClick={useSend("night")} />;
}

export function SettleUp() {
  const view = table.value;
  const version = [view?.revision, handlesChanged.value];
  const asked = useAnswer("sharing.settle_up", { token: token.value ?? "" }, version);
  const [senderWasUnknown] = useState(() => senderName() === "");
  if (!view) return null;
  // Beside Send the first time, where it is seen, unless the names would fill the screen.
  const asksSenderBelow = senderWasUnknown && view.ended !== null && view.players.length <= 4;
  const footer = view.ended ? (
    <>
      {asksSenderBelow && <SenderChoice />}
      <SendButton />
    </>
  ) : (
    <Button
      kind="main"
      detail={view.for_money && view.pot > 0 && t("and see who pays whom")}
      onClick={() => endNight(view)}
    >
      {t("End the night")}
    </Button>
  );
  const season = (
    <BarButton icon="chart" label={t("Season")} showLabel onClick={() => go("season")} />
  );
  return (
    <Screen
      title={view.for_money ? t("Settle up") : t("Scores")}
      action={view.ended ? season : <SendSoFar />}
      footer={footer}
    >
      {asked.last ? (
        <Night view={view} night={asked.last} asksSenderBelow={asksSenderBelow} />
      ) : (
        <Waiting {...asked} />
      )}
    </Screen>
  );
}
