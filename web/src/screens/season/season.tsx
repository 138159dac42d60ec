// The group's season: the standings, each player's nights, and each night's statement.
import { useAnswer } from "../../api";
import type { SeasonScreen } from "../../api/types.gen";
import { Chart } from "../../features/money/chart";
import { HighlightCard, Results } from "../../features/sharing/report-parts";
import { hasMoney, playedInWords } from "../../features/sharing/report-words";
import { SendButton } from "../../features/sharing/send";
import { t } from "../../lib/i18n";
import { go, type Params } from "../../lib/router";
import { table, token } from "../../state/table";
import { visitedTables } from "../../state/visited-tables";
import { Notice, Screen, Waiting } from "../../ui";
import { JoinGroups, JoinPeopleRow, seasonChanged } from "./joining";
import { NightStatement, PlayerSeason } from "./player-season";

function Standings({ season }: { season: SeasonScreen }) {
  const { report, left_out } = season;
  return (
    <>
      <Results report={report} onPick={(player) => go("season", { player: String(player) })} />
      <JoinGroups others={season.same_names} />
      {hasMoney(report) && (
        <Chart
          label={t("Balances after each night")}
          names={report.players.map(({ name }) => name)}
          steps={report.lines?.map(({ totals = [] }) => totals) ?? []}
          currency={report.currency}
        />
      )}
      {left_out > 0 && (
        <Notice>
          {t("Nights left out, in another currency or unreadable: {count}", { count: left_out })}
        </Notice>
      )}
      <HighlightCard label={t("Best hand")} hand={report.best} />
      <JoinPeopleRow season={season} />
    </>
  );
}

export function Season({ params }: { params: Params }) {
  const request = { token: token.value ?? "", holds: visitedTables.value };
  const asked = useAnswer("sharing.season", request, [table.value?.revision, seasonChanged.value]);
  const season = asked.last;
  const player = Number(params.player);
  if (season?.report.players[player]) {
    if (params.night === undefined) return <PlayerSeason season={season} player={player} />;
    return <NightStatement season={season} player={player} line={Number(params.night)} />;
  }
  return (
    <Screen
      title={t("Season")}
      subtitle={season && playedInWords(season.report)}
      footer={season && <SendButton of="season" version={seasonChanged.value} />}
    >
      {season ? <Standings season={season} /> : <Waiting {...asked} />}
    </Screen>
  );
}
