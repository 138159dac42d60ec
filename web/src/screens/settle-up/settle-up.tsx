// The night's standings, its end, and who pays whom.
import { useState } from "preact/hooks";
import { useAnswer } from "../../api";
import type { Coins, Settling, Standing, TableView } from "../../api/types.gen";
import { WaitingEntries } from "../../features/entries/waiting-entries";
import { CoinList, Signed, transfersOf } from "../../features/money/amounts";
import { Chart } from "../../features/money/chart";
import { winsInWords } from "../../features/money/standings";
import { WinTiles, worthOf } from "../../features/money/win-view";
import { playAgain } from "../../features/nights/play-again";
import { ShareSheet } from "../../features/sharing/share";
import { t } from "../../lib/i18n";
import { go } from "../../lib/router";
import { money } from "../../state/money";
import { rules } from "../../state/rules";
import { nameOf, seatOf, table, token } from "../../state/table";
import { moment, post } from "../../sync/outbox";
import { queued } from "../../sync/queue";
import { ask, BarButton, Button, Card, Grid, Row, Screen, Waiting } from "../../ui";
import "../../features/nights/nights.css";

async function endNight(view: TableView): Promise<void> {
  const began = moment();
  let pot: "return" | "keep" | undefined = "return";
  if (view.pot > 0) {
    pot = await ask({
      title: t("What happens to the {amount} in the jai alai?", { amount: money(view.pot) }),
      choices: [
        { value: "keep", label: t("It stays for next time"), detail: t("So do the markers.") },
        { value: "return", label: t("The antes go back") },
      ],
    });
  }
  if (pot) await post({ kind: "end", pot }, began);
}

async function cashOut({ player, name, cash_out }: Standing, seen: number): Promise<void> {
  const paid = await ask({
    title: t("Cash out {name}", { name }),
    text: <CoinList coins={cash_out} />,
    choices: [{ value: true, label: t("That is paid"), main: true }],
  });
  if (!paid) return;
  const posted = await post(
    { kind: "cash_out", player, transfers: transfersOf(cash_out) },
    { seen },
  );
  if (posted && seatOf(player) !== null) await offerToLeave(player, name);
}

/** Somebody who is square but still seated would go on paying. */
async function offerToLeave(player: number, name: string): Promise<void> {
  const seated = table.value?.seats.filter((person) => person !== null).length ?? 0;
  const canSpare = seated > rules.value.least_players;
  const next = await ask({
    title: t("Is {name} leaving?", { name }),
    text: t("Whoever stays seated goes on paying."),
    choices: [
      ...(canSpare ? [{ value: "leave", label: t("Yes, leave the seat empty") }] : []),
      { value: "seats", label: t("Yes, somebody takes the seat") },
      { value: "stay", label: t("No, playing on") },
    ],
  });
  if (next === "leave") await post({ kind: "leave", player });
  if (next === "seats") go("seats");
}

/** The unpaid tab that the group's next night took over. */
function carriedTab(view: TableView): Coins[] {
  return view.recent.find(({ event }) => event?.kind === "carry_over")?.moves ?? [];
}

/** What the page says when no transfer is left to suggest. */
function NothingOwed({ view }: { view: TableView }) {
  const [newest] = view.recent;
  const endsOrResumes = ["end", "resume"].includes(newest?.event?.kind ?? "");
  const antes = view.cash && endsOrResumes ? (newest?.moves ?? []) : [];
  const carried = carriedTab(view);
  const coins = antes.length > 0 ? antes : carried;
  if (coins.length === 0) {
    return view.ended || view.pot === 0 ? (
      <h2 class="headline">{t("Everyone is square.")}</h2>
    ) : null;
  }
  return (
    <>
      <h2>{antes.length > 0 ? t("Hand over these coins") : t("Carried to the next night")}</h2>
      {coins.map(({ words }) => (
        <Card key={words} class="transfer">
          <strong>{words}</strong>
        </Card>
      ))}
    </>
  );
}

function Transfers({ view, night, fresh }: { view: TableView; night: Settling; fresh: boolean }) {
  const pay = (coins: Coins) =>
    post({ kind: "handover", transfers: transfersOf([coins]) }, { seen: night.revision });
  const last = view.undo;
  const justPaid =
    last?.line === view.recent[0]?.line &&
    ["handover", "cash_out"].includes(last?.event?.kind ?? "");
  const listed = view.ended || view.pot === 0;
  return (
    <>
      {night.transfers.length === 0 && <NothingOwed view={view} />}
      {listed && night.transfers.length > 0 && <h2>{t("Who pays whom")}</h2>}
      {listed &&
        night.transfers.map((coins) => (
          <Card key={coins.words} class="transfer">
            <strong>{coins.words}</strong>
            <Button
              label={`${t("Paid")}: ${coins.words}`}
              disabled={!fresh}
              onClick={() => pay(coins)}
            >
              {t("Paid")}
            </Button>
          </Card>
        ))}
      {last && justPaid && (
        <div class="spread muted">
          <span>✓ {last.moves.map(({ words }) => words).join(" · ")}</span>
          <Button
            kind="link"
            icon="undo"
            class="take-back"
            onClick={() => post({ kind: "void", line: last.line })}
          >
            {t("Undo")}
          </Button>
        </div>
      )}
    </>
  );
}

function StandingRow({
  view,
  standing,
  seen,
}: {
  view: TableView;
  standing: Standing;
  seen: number;
}) {
  const { name, balance, owed, wins, ambitions, cash_out } = standing;
  const details = [view.for_money ? winsInWords(wins) : ""];
  if (ambitions > 0) details.push(`${rules.value.words.ambitions}: ${ambitions}`);
  if (view.for_money && !view.cash && owed !== balance && carriedTab(view).length === 0) {
    if (owed === 0) details.push(t("all paid"));
    if (owed > 0) details.push(t("still to get {amount}", { amount: money(owed) }));
    if (owed < 0) details.push(t("still to pay {amount}", { amount: money(-owed) }));
  }
  const canCashOut = !view.ended && cash_out.length > 0;
  return (
    <Row
      title={name}
      detail={details.filter(Boolean).join(" · ")}
      end={
        <span class="standing">
          {view.for_money ? <Signed cents={balance} /> : winsInWords(wins)}
        </span>
      }
      onClick={canCashOut ? () => cashOut(standing, seen) : undefined}
    />
  );
}

function Night({ view, night, fresh }: { view: TableView; night: Settling; fresh: boolean }) {
  const ranked = [...night.players].sort((a, b) => b.balance - a.balance || b.wins - a.wins);
  const names = night.players.map(({ name }) => name);
  return (
    <>
      {view.for_money && <Transfers view={view} night={night} fresh={fresh} />}
      <h2>{t("Standings")}</h2>
      {ranked.map((standing) => (
        <StandingRow key={standing.player} view={view} standing={standing} seen={night.revision} />
      ))}
      {view.pot > 0 && (
        <p class="muted">{t("In the jai alai: {amount}", { amount: money(view.pot) })}</p>
      )}
      {!view.ended && ranked.some(({ cash_out }) => cash_out.length > 0) && (
        <p class="muted small">{t("Is someone leaving early? Tap their name to cash out.")}</p>
      )}
      {view.for_money && (
        <Chart label={t("Balances after each hand")} names={names} steps={night.chart} />
      )}
      {night.best && (
        <Card>
          <strong>{t("Best hand: {name}", { name: nameOf(night.best.player) })}</strong>
          <p class="muted">{worthOf(night.best)}</p>
          <WinTiles win={night.best} size="row" />
        </Card>
      )}
      <Grid columns={view.ended && !view.next_token ? 2 : 1}>
        <Button icon="chart" onClick={() => go("season")}>
          {t("Season")}
        </Button>
        {view.ended && !view.next_token && (
          <Button onClick={() => post({ kind: "resume" })}>{t("Play on")}</Button>
        )}
      </Grid>
    </>
  );
}

export function SettleUp() {
  const [sharing, setSharing] = useState(false);
  const view = table.value;
  const asked = useAnswer("tables.settling", { token: token.value ?? "" }, view?.revision);
  if (!view) return null;
  const night = asked.last;
  const footer = view.ended ? (
    <Button onClick={() => playAgain()}>{t("Play again")}</Button>
  ) : (
    <Button
      kind="main"
      detail={view.pot > 0 && t("and see who pays whom")}
      onClick={() => endNight(view)}
    >
      {t("End the night")}
    </Button>
  );
  return (
    <Screen
      title={view.for_money ? t("Settle up") : t("Scores")}
      action={
        night && (
          <BarButton icon="share" label={t("Share")} showLabel onClick={() => setSharing(true)} />
        )
      }
      footer={footer}
    >
      {queued.value.length > 0 && <WaitingEntries />}
      {night ? (
        <Night view={view} night={night} fresh={!asked.busy && queued.value.length === 0} />
      ) : (
        <Waiting {...asked} />
      )}
      {night && sharing && <ShareSheet summary={night.summary} onClose={() => setSharing(false)} />}
    </Screen>
  );
}
