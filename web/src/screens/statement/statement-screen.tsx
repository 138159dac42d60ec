// A player's statement at a table, with where to pay them and the way to cash out early.
import { useAnswer } from "../../api";
import type { Standing } from "../../api/types.gen";
import { CoinList, transfersOf } from "../../features/money/amounts";
import { editHandle, handlesChanged } from "../../features/sharing/handles";
import { handleInWords } from "../../features/sharing/report-words";
import { Statement } from "../../features/sharing/statement";
import { t } from "../../lib/i18n";
import { go, type Params } from "../../lib/router";
import { rules } from "../../state/rules";
import { nameOf, seatOf, table, token } from "../../state/table";
import { post } from "../../sync/outbox";
import { ask, Button, Row, Screen, Waiting } from "../../ui";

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

async function cashOut({ player, name, cash_out }: Standing, seen: number): Promise<void> {
  const paid = await ask({
    title: t("Cash out {name}", { name }),
    text: <CoinList coins={cash_out} />,
    choices: [{ value: true, label: t("Mark paid"), main: true }],
  });
  if (!paid) return;
  const transfers = transfersOf(cash_out);
  const posted = await post({ kind: "cash_out", player, transfers }, { seen });
  if (posted && seatOf(player) !== null) await offerToLeave(player, name);
}

export function StatementScreen({ params }: { params: Params }) {
  const player = Number(params.player);
  const view = table.value;
  const request = { token: token.value ?? "" };
  const asked = useAnswer("sharing.report", request, [view?.revision, handlesChanged.value]);
  const settling = useAnswer("tables.settling", view?.ended ? null : request, view?.revision).last;
  const person = asked.last?.players[player];
  const standing = view?.ended ? undefined : settling?.players[player];
  const footer = settling && standing && standing.cash_out.length > 0 && (
    <Button onClick={() => cashOut(standing, settling.revision)}>
      {t("Leaving early? Cash out")}
    </Button>
  );
  return (
    <Screen title={nameOf(player)} footer={footer}>
      {asked.last ? <Statement report={asked.last} player={player} /> : <Waiting {...asked} />}
      {person && view?.for_money && (
        <Row
          icon="coins"
          title={t("Where to pay {name}", { name: person.name })}
          detail={person.handle && handleInWords(person.handle)}
          onClick={() => editHandle(player, person)}
        />
      )}
    </Screen>
  );
}
