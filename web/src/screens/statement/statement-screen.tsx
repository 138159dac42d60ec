// A player's statement at a table, with where to pay them and the way to cash out early.
import { useAnswer } from "../../api";
import { cashOut } from "../../features/entries/cash-out";
import { editHandle, handlesChanged } from "../../features/sharing/handles";
import { handleInWords } from "../../features/sharing/report-words";
import { Statement } from "../../features/sharing/statement";
import { t } from "../../lib/i18n";
import type { Params } from "../../lib/router";
import { nameOf, table, token } from "../../state/table";
import { Button, Row, Screen, Waiting } from "../../ui";

export function StatementScreen({ params }: { params: Params }) {
  const player = Number(params.player);
  const view = table.value;
  const request = { token: token.value ?? "" };
  const asked = useAnswer("sharing.report", request, [view?.revision, handlesChanged.value]);
  const settling = useAnswer("tables.settling", view?.ended ? null : request, view?.revision).last;
  const person = asked.last?.players[player];
  const standing = view?.ended ? undefined : settling?.players[player];
  const footer = standing && standing.cash_out.length > 0 && (
    <Button onClick={() => cashOut(player)}>{t("Leaving early? Cash out")}</Button>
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
