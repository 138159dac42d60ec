// What the laptop's own screen shows: the code to scan, the tables, and the club's settings.
import { call, useAnswer } from "../../api";
import { LanguageButton } from "../../features/language/language-button";
import { NightList } from "../../features/nights/night-list";
import { t } from "../../lib/i18n";
import { go, openTable } from "../../lib/router";
import { type RulesSource, rules } from "../../state/rules";
import { ask, Button, Choice, Notice, Row, Screen, Waiting } from "../../ui";
import { EveningSoFar } from "./evening";
import { Code } from "./invite";

function Addresses() {
  const asked = useAnswer("laptop.addresses", {});
  if (!asked.last) return <Waiting {...asked} />;
  const { addresses, warning } = asked.last;
  const [inUse] = addresses;
  async function choose(address: string): Promise<void> {
    await call("laptop.choose_address", { address });
    asked.retry();
  }
  // The one in use comes first in the answer, but a button must not move when it is tapped.
  const options = [...addresses]
    .sort((a, b) => Number(a.unlikely) - Number(b.unlikely) || a.address.localeCompare(b.address))
    .map(({ address, adapter }) => ({ value: address, label: address, detail: adapter }));
  return (
    <>
      {warning && <Notice tone="ask">{warning}</Notice>}
      {inUse && <h2 class="centred">{t("Join this Wi-Fi, then scan")}</h2>}
      {inUse && <Code {...inUse} />}
      {options.length > 1 && (
        <Choice
          label={t("If a phone cannot open it, try another address")}
          columns={2}
          options={options}
          value={inUse?.address}
          onChange={choose}
        />
      )}
      <Button kind="link" onClick={asked.retry}>
        {t("Look again")}
      </Button>
    </>
  );
}

function DefaultRules() {
  const defaults = useAnswer("club.defaults", {});
  async function choose(): Promise<void> {
    const { presets, saved } = await call("house.listed", {});
    const choices: { value: RulesSource | null; label: string; detail?: string }[] = [
      ...presets.map(({ id, name, for_money }) => ({
        value: id,
        label: name,
        detail: for_money ? undefined : t("No money"),
      })),
      ...saved.map(({ name, rules: value }) => ({ value, label: name })),
      {
        value: rules.value.rules,
        label: t("This browser's house rules"),
        detail: rules.value.name,
      },
      { value: null, label: t("Each phone's own") },
    ];
    const chosen = await ask({ title: t("New tables start from"), columns: 2, choices });
    if (chosen === undefined) return;
    await call("club.set_defaults", { rules: chosen });
    defaults.retry();
  }
  const name = defaults.last && (defaults.last.name ?? t("Each phone's own"));
  return <Row icon="rules" title={t("Default rules")} detail={name} onClick={choose} />;
}

export function HostPage() {
  const startUp = useAnswer("laptop.start_up", {});
  const title = t("The host's page");
  if (!startUp.last) {
    return (
      <Screen title={title}>
        <Waiting {...startUp} />
      </Screen>
    );
  }
  const footer = (
    <Button kind="main" onClick={() => go("start")}>
      {t("Start a table")}
    </Button>
  );
  return (
    <Screen title={title} class="host" action={<LanguageButton />} footer={footer}>
      {startUp.last.notices.map(({ says, token }) => (
        <Notice key={says} tone="ask">
          <div class="spread">
            {says}
            {token && (
              <Button kind="link" class="take-back" onClick={() => openTable(token, "history")}>
                {t("Open")}
              </Button>
            )}
          </div>
        </Notice>
      ))}
      <div class="halves">
        <section class="stack">
          <Addresses />
        </section>
        <section class="stack">
          <EveningSoFar />
          <NightList invites />
          <h2>{t("For a club")}</h2>
          <DefaultRules />
          <Row
            icon="print"
            title={t("Table cards")}
            detail={t("Six QR codes to print and reuse")}
            onClick={() => go("cards")}
          />
          <Row
            icon="undo"
            title={t("Deleted rules and tile sets")}
            onClick={() => go("bring-back")}
          />
          <Row icon="pencil" title={t("House rules")} onClick={() => go("house")} />
          <Row
            icon="file"
            title={t("Open a file")}
            detail={t("A night, a backup or house rules")}
            onClick={() => go("open")}
          />
          <p class="muted small folder">
            {t("Everything is kept in {folder}", { folder: startUp.last.data_folder })}
          </p>
        </section>
      </div>
    </Screen>
  );
}
