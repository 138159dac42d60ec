// A club's reusable cards: printing them, and where scanning one leads.
import { useEffect } from "preact/hooks";
import { useAnswer } from "../../api";
import { t } from "../../lib/i18n";
import { openTable, type Params, replace } from "../../lib/router";
import { Button, Screen, Waiting } from "../../ui";

export function Cards() {
  const asked = useAnswer("laptop.cards", {});
  const footer = (
    <Button kind="main" icon="print" disabled={!asked.answer} onClick={() => print()}>
      {t("Print")}
    </Button>
  );
  return (
    <Screen title={t("Table cards")} footer={footer}>
      {asked.answer ? <p class="muted not-printed">{asked.answer.note}</p> : <Waiting {...asked} />}
      <div class="table-cards">
        {asked.answer?.cards.map(({ name, qr }) => (
          <figure key={name}>
            <h2>{name}</h2>
            <img src={qr} alt={t("The QR code of {name}", { name })} />
            <figcaption>{t("Join the Wi-Fi, then scan.")}</figcaption>
          </figure>
        ))}
      </div>
    </Screen>
  );
}

export function AtCard({ params: { card = "" } }: { params: Params }) {
  const asked = useAnswer("club.at_card", { card });
  useEffect(() => {
    if (!asked.answer) return;
    const { token, name } = asked.answer;
    if (token) openTable(token);
    else replace("start", { card, name });
  }, [asked.answer]);
  return (
    <Screen title={t("Table cards")}>
      <Waiting {...asked} />
    </Screen>
  );
}
