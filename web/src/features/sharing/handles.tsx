// Edits where a player likes to be paid. The companion only shows it, and moves no money.
import { signal } from "@preact/signals";
import { useState } from "preact/hooks";
import { call } from "../../api";
import type { ShownPlayer } from "../../api/types.gen";
import { t } from "../../lib/i18n";
import { token } from "../../state/table";
import { Button, Choice, Field, prompt, Sheet } from "../../ui";

const SERVICES = ["GCash", "Maya", "Venmo", "FPS"];

/** Counts the edits, which are no entries and so change no revision. */
export const handlesChanged = signal(0);

interface Props {
  player: number;
  person: ShownPlayer;
  done(): void;
}

function HandleSheet({ player, person: { name, handle }, done }: Props) {
  const [service, setService] = useState(handle?.service ?? "GCash");
  const [isOther, setOther] = useState(!SERVICES.includes(service));
  const [account, setAccount] = useState(handle?.handle ?? "");

  /** An empty account removes the handle. */
  async function save(): Promise<void> {
    await call("groups.set_handle", { token: token.value ?? "", player, service, handle: account });
    handlesChanged.value += 1;
    done();
  }

  function choose(chosen: string): void {
    setOther(chosen === "");
    setService(chosen);
  }
  const footer = (
    <Button kind="main" disabled={!handle && !account.trim()} onClick={save}>
      {handle && !account.trim() ? t("Remove it") : t("Save")}
    </Button>
  );
  return (
    <Sheet title={t("Where to pay {name}", { name })} onClose={done} footer={footer}>
      <Choice
        label={t("Service")}
        hideLabel
        columns={3}
        options={[
          ...SERVICES.map((one) => ({ value: one, label: one })),
          { value: "", label: t("Another") },
        ]}
        value={isOther ? "" : service}
        onChange={choose}
      />
      {isOther && (
        <Field label={t("Bank or service")} value={service} maxLength={20} onInput={setService} />
      )}
      <Field
        label={t("Number or username")}
        value={account}
        capitalize="none"
        maxLength={60}
        onInput={setAccount}
        onEnter={save}
      />
      <p class="muted">{t("It is kept with this group. The companion moves no money.")}</p>
    </Sheet>
  );
}

export function editHandle(player: number, person: ShownPlayer): void {
  prompt((done) => <HandleSheet player={player} person={person} done={() => done()} />);
}
