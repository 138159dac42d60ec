// A QR code of the standings and the last hand, for the others to scan off this phone.
import { useEffect, useState } from "preact/hooks";
import { asApiError, useAnswer } from "../../api";
import { ownAddress, senderName, useSend } from "../../features/sharing/send";
import { language, t } from "../../lib/i18n";
import { table, token } from "../../state/table";
import { Button, Notice, Screen, Waiting } from "../../ui";
import "./show-table.css";

const QUIET_SQUARES = 4; // the light border that a scanner needs

function QrCode({ link }: { link: string }) {
  const [squares, setSquares] = useState<boolean[][]>();
  const [error, setError] = useState<Error>();
  useEffect(() => {
    import("uqr").then(
      ({ encode }) => setSquares(encode(link, { ecc: "L", border: QUIET_SQUARES }).data),
      (cause) => setError(asApiError(cause)),
    );
  }, [link]);
  if (!squares) return <Waiting error={error} />;
  const dark = squares.flatMap((row, y) => row.map((on, x) => (on ? `M${x} ${y}h1v1h-1z` : "")));
  return (
    <svg
      class="table-code"
      viewBox={`0 0 ${squares.length} ${squares.length}`}
      role="img"
      aria-label={t("A code that opens the standings")}
    >
      <path d={dark.join("")} />
    </svg>
  );
}

export function ShowTable() {
  const request = {
    token: token.value ?? "",
    app: ownAddress(),
    by: senderName(),
    language: language.value,
  };
  const asked = useAnswer("sharing.table_code", request, table.value?.revision);
  const send = useSend("night", asked.answer !== undefined);
  const link = asked.last?.link;
  return (
    <Screen
      title={t("Show the table")}
      footer={
        <Button icon="share" onClick={send}>
          {t("Send to the group")}
        </Button>
      }
    >
      <p class="centred">{t("Point a phone's camera here for the standings and the last hand.")}</p>
      {!asked.last && <Waiting {...asked} />}
      {link && <QrCode link={link} />}
      {link === null && (
        <Notice>{t("There are too many names for a code. Send it instead.")}</Notice>
      )}
    </Screen>
  );
}
