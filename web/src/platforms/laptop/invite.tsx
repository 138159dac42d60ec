// Shows a table's link as a QR code, for the other phones to scan.
import { useAnswer } from "../../api";
import { t } from "../../lib/i18n";
import { back } from "../../lib/router";
import { token } from "../../state/table";
import { Button, Notice, Screen, Waiting } from "../../ui";

export function Code({ link, qr }: { link: string; qr: string }) {
  return (
    <figure class="code">
      <img src={qr} alt={t("A QR code of the link below")} />
      <figcaption>{link}</figcaption>
    </figure>
  );
}

export function Invite() {
  const asked = useAnswer("laptop.invitation", {
    token: token.value ?? "",
    origin: location.origin,
  });
  const invitation = asked.answer;
  return (
    <Screen
      title={t("Invite the others")}
      footer={
        <Button kind="main" onClick={back}>
          {t("Done")}
        </Button>
      }
    >
      {!invitation && <Waiting {...asked} />}
      {invitation && (
        <>
          {invitation.warning ? (
            <Notice tone="ask">{invitation.warning}</Notice>
          ) : (
            <p class="centred">
              {t("Join this Wi-Fi, then point your phone's camera at the code.")}
            </p>
          )}
          <Code {...invitation} />
          <p class="muted small centred">
            {t("Anyone with this link can see and change this table.")}
          </p>
        </>
      )}
    </Screen>
  );
}
