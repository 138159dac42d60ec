// One player's season, night by night, and their statement of one of those nights.
import { useAnswer } from "../../api";
import type { SeasonScreen } from "../../api/types.gen";
import { HighlightCard } from "../../features/sharing/report-parts";
import { nameIn } from "../../features/sharing/report-words";
import { Statement } from "../../features/sharing/statement";
import { t } from "../../lib/i18n";
import { go } from "../../lib/router";
import { dayOf, shortDayOf } from "../../lib/time";
import { rules } from "../../state/rules";
import { Screen, Shares, Waiting } from "../../ui";

interface Props {
  season: SeasonScreen;
  player: number;
}

function Record({ season, player }: Props) {
  const record = season.records[player];
  if (!record) return null;
  const counts: [string, number][] = [
    [t("Nights"), record.nights],
    [t("Wins"), season.report.players[player]?.wins ?? 0],
    [rules.value.words.self_drawn, record.bunots],
    [t("Threw the win"), record.thrown],
  ];
  const label = [t("Best hand"), dayOf(record.best_at)].filter(Boolean).join(" · ");
  return (
    <>
      <Shares items={counts.map(([label, count]) => ({ label, amount: String(count) }))} />
      <HighlightCard label={label} hand={record.best} />
    </>
  );
}

export function PlayerSeason({ season, player }: Props) {
  function openNight(line: number): (() => void) | undefined {
    if (typeof season.nights[line]?.numbers[player] !== "number") return undefined;
    return () => go("season", { player: String(player), night: String(line) });
  }
  return (
    <Screen title={nameIn(season.report, player)} subtitle={t("Season")}>
      <Statement report={season.report} player={player} actionOf={openNight} />
      <Record season={season} player={player} />
    </Screen>
  );
}

export function NightStatement({ season, player, line }: Props & { line: number }) {
  const night = season.nights[line];
  const asked = useAnswer("sharing.report", night ? { token: night.token } : null);
  const number = night?.numbers[player];
  if (typeof number !== "number") return <PlayerSeason season={season} player={player} />;
  return (
    <Screen title={nameIn(season.report, player)} subtitle={shortDayOf(asked.last?.at ?? "")}>
      {asked.last ? <Statement report={asked.last} player={number} /> : <Waiting {...asked} />}
    </Screen>
  );
}
