// Sends a night or a season to the group: a picture, a few lines and the link, in one tap.
import { useEffect, useRef } from "preact/hooks";
import { call } from "../../api";
import type { Report } from "../../api/types.gen";
import { language, t } from "../../lib/i18n";
import { saved } from "../../lib/local-storage";
import { platform } from "../../lib/platform";
import { me } from "../../state/player";
import { nameOf, table, token } from "../../state/table";
import { Button, Choice, Switch, shareOrOffer, toast } from "../../ui";
import { chatText } from "./chat-text";
import { handlesChanged } from "./handles";
import { readerName, rememberGroup } from "./this-phone";

const sendsHandles = saved("send-handles", true);

/** The name that a link is signed with: this phone's player, if that is known. */
export function senderName(): string {
  if (typeof me.value === "number") return nameOf(me.value);
  const isHere = table.value?.players.some(({ name }) => name === readerName.value);
  return isHere ? readerName.value : "";
}

export const ownAddress = () => location.origin + location.pathname;

async function prepare(at: string, of: "night" | "season") {
  const request = {
    token: at,
    of,
    app: platform.kind === "phone" ? ownAddress() : "", // a laptop was told it by --app
    by: senderName(),
    handles: sendsHandles.value,
    language: language.value,
  };
  const sending = await call("sharing.link", request);
  // The figures are worth sending even where the picture cannot be loaded or drawn.
  const files = await import("./picture")
    .then(async ({ drawPicture }) => [await drawPicture(sending.report)])
    .catch(() => []);
  return { ...sending, files };
}

/**
 * Gives the action that opens the share sheet. A phone opens it only just after a tap, so all that
 * is sent is made ready beforehand, unless `ahead` is false.
 */
export function useSend(of: "night" | "season", ahead = true, changes = 0): () => Promise<void> {
  const at = token.value ?? "";
  const key = [at, table.value?.revision, senderName(), sendsHandles.value, language.value].join();
  const version = `${key},${handlesChanged.value},${changes}`;
  const ready = useRef<{ version: string; work: ReturnType<typeof prepare> } | null>(null);

  function prepared(): ReturnType<typeof prepare> {
    if (ready.current?.version !== version) {
      const work = prepare(at, of);
      ready.current = { version, work };
      work.catch(() => {
        ready.current = null; // the tap tries again, and shows why it fails
      });
    }
    return ready.current.work;
  }
  useEffect(() => {
    if (ahead) prepared();
  }, [version, ahead]);

  return async () => {
    const { report, link, files } = await prepared();
    const outcome = await shareOrOffer({ text: chatText(report, link), files });
    if (link && report.scope === "summary" && outcome !== "cancelled") {
      toast(t("The night is too long for a link, so the link has its summary."));
    }
    // Even after a closed share sheet, the text may be copied from the sheet that is offered.
    if (report.group) {
      rememberGroup(report.group);
      await call("groups.mark_sent", { token: at });
    }
  };
}

/** `version` is anything else whose change alters what is sent. */
export function SendButton({
  of = "night",
  version,
}: {
  of?: "night" | "season";
  version?: number;
}) {
  const send = useSend(of, true, version);
  return (
    <Button kind="main" onClick={send}>
      {t("Send to the group")}
    </Button>
  );
}

/** Asks who signs the link. A phone that belongs to one player at the table need not say. */
export function SenderChoice() {
  if (typeof me.value === "number") return null;
  const names = table.value?.players.map(({ name }) => name) ?? [];
  return (
    <Choice
      label={t("Who is sending it?")}
      columns={names.length > 4 ? 3 : undefined}
      options={names.map((name) => ({ value: name, label: name }))}
      value={readerName.value}
      onChange={(name) => {
        readerName.value = name;
      }}
    />
  );
}

export function SendHandlesSwitch({ report }: { report: Report }) {
  if (!report.players.some(({ handle }) => handle)) return null;
  return (
    <Switch
      label={t("Send where to pay")}
      hint={t("Everyone who gets the message sees these accounts.")}
      checked={sendsHandles.value}
      onChange={(checked) => {
        sendsHandles.value = checked;
      }}
    />
  );
}
