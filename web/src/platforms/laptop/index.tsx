// The platform for a page that a laptop serves.
import { useAnswer } from "../../api";
import { t } from "../../lib/i18n";
import type { Platform } from "../../lib/platform";
import { go, goHome } from "../../lib/router";
import { RestoreDeleted } from "../../screens/restore-deleted/restore-deleted";
import { table } from "../../state/table";
import { connectionError } from "../../sync/receive-table";
import { BarButton, Row } from "../../ui";
import { CameraSetUp } from "./camera-set-up";
import { AtCard, Cards } from "./cards";
import { Display } from "./display";
import { EveningScreen } from "./evening";
import { HostPage } from "./host-page";
import { Invite } from "./invite";
import { sendLegacyOutbox } from "./legacy-outbox";
import { readLink } from "./links";
import { fetchProposals, Proposals } from "./proposals";
import { hostKey, transport } from "./transport";
import "./laptop.css";

function Banner() {
  if (!connectionError.value || !table.value) return null;
  const lost = connectionError.value.status === 0;
  return (
    <p class="lost" role="status">
      {lost ? t("Lost the laptop. Trying again…") : connectionError.value.message}
    </p>
  );
}

function HostRow() {
  if (!hostKey.value) return null;
  return <Row icon="screen" title={t("The host's page")} onClick={() => goHome("host")} />;
}

/** The laptop's rows in a table's Settings. */
function TableMenu() {
  const startUp = useAnswer("laptop.start_up", hostKey.value ? {} : null);
  return (
    <>
      <Row
        icon="screen"
        title={t("Table display")}
        detail={t("For a TV or a tablet")}
        onClick={() => go("display")}
      />
      {startUp.answer?.has_camera && (
        <Row icon="camera" title={t("Set up the camera")} onClick={() => go("camera")} />
      )}
      <HostRow />
    </>
  );
}

export const platform: Platform = {
  kind: "laptop",
  start: readLink,
  transport,
  sampleAddress: "/sample.jpg",
  async afterPoll(token) {
    await sendLegacyOutbox(token);
    await fetchProposals(token);
  },
  routes: {
    host: HostPage,
    evening: EveningScreen,
    cards: Cards,
    card: AtCard,
    "bring-back": RestoreDeleted,
  },
  tableRoutes: { invite: Invite, camera: CameraSetUp, display: Display },
  Banner,
  HomeMenu: HostRow,
  TableMenu,
  TableActions: () => (
    <BarButton icon="qr" label={t("Invite the others")} onClick={() => go("invite")} />
  ),
  TableExtras: Proposals,
};
