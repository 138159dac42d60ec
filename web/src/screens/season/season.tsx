import { useAnswer } from "../../api";
import type { Season as Answer, SeasonPlayer } from "../../api/types.gen";
import { Signed } from "../../features/money/amounts";
import { Chart } from "../../features/money/chart";
import { winsInWords } from "../../features/money/standings";
import { WinTiles, worthOf } from "../../features/money/win-view";
import { t } from "../../lib/i18n";
import { dayOf } from "../../lib/time";
import { money } from "../../state/money";
import { rules } from "../../state/rules";
import { token } from "../../state/table";
import { Card, Notice, Row, Screen, Shares, Waiting } from "../../ui";
import "../../features/nights/nights.css";

function PlayerCard({ player }: { player: SeasonPlayer }) {
  const counts: [string, number][] = [
    [t("Nights"), player.nights],
    [t("Wins"), player.wins],
    [rules.value.words.self_drawn, player.bunots],
    [t("Threw the win"), player.thrown],
  ];
  return (
    <Card class="season-player">
      <h2>{player.name}</h2>
      <Shares items={counts.map(([label, count]) => ({ label, amount: String(count) }))} />
      {player.best && (
        <>
          <p class="muted small">
            {[t("Best hand: {name}", { name: worthOf(player.best) }), dayOf(player.best_at)]
              .filter(Boolean)
              .join(" · ")}
          </p>
          <WinTiles win={player.best} size="row" />
        </>
      )}
    </Card>
  );
}

function Standings({ season }: { season: Answer }) {
  const { players, nights, currency, for_money, pot, left_out } = season;
  return (
    <>
      {players.map(({ name, balance, wins }, place) => (
        <Row
          key={name}
          title={`${place + 1}. ${name}`}
          end={
            <span class="standing">
              {for_money ? <Signed cents={balance} currency={currency} /> : winsInWords(wins)}
            </span>
          }
        />
      ))}
      {pot > 0 && (
        <p class="muted">{t("In the jai alai: {amount}", { amount: money(pot, currency) })}</p>
      )}
      {for_money && (
        <Chart
          label={t("Balances after each night")}
          names={players.map(({ name }) => name)}
          steps={nights.map(({ totals }) => totals)}
          currency={currency}
        />
      )}
      {left_out > 0 && (
        <Notice>
          {t("Nights left out, in another currency or unreadable: {count}", { count: left_out })}
        </Notice>
      )}
      {players.map((player) => (
        <PlayerCard key={player.name} player={player} />
      ))}
    </>
  );
}

export function Season() {
  const asked = useAnswer("groups.season", { token: token.value ?? "" });
  const count = asked.last?.nights.length ?? 0;
  const nights = count === 1 ? t("1 night") : t("{count} nights", { count });
  return (
    <Screen title={t("Season")} subtitle={asked.last && nights}>
      {asked.last ? <Standings season={asked.last} /> : <Waiting {...asked} />}
    </Screen>
  );
}
