// Lists the stored nights, twenty at a time, and lets the host put old ones away.
import { useState } from "preact/hooks";
import { call, useAnswer } from "../../api";
import type { ListedTable } from "../../api/types.gen";
import { t, withCommas } from "../../lib/i18n";
import { openTable } from "../../lib/router";
import { dayAndTimeOf } from "../../lib/time";
import { ask, Button, Row, toast, Waiting } from "../../ui";
import { useRefresh } from "./use-refresh";
import "./nights.css";

const AT_A_TIME = 20; // as club.tables gives them

/** Returns a row's second line: the players, unless the name has them, and the night's state. */
function detailOf({ name, players, state, says, last_entry }: ListedTable): string {
  const who = players.every((player) => name.includes(player)) ? "" : withCommas(players);
  const when = state === "playing" ? "" : dayAndTimeOf(last_entry);
  return [who, says, when].filter(Boolean).join(" · ");
}

/** With `invites`, a table's sheet also offers its QR code. */
export function NightList({ invites = false }: { invites?: boolean }) {
  const [away, setAway] = useState(false);
  const [skip, setSkip] = useState(0);
  const asked = useAnswer("club.tables", { put_away: away, skip });
  useRefresh(asked.retry);
  if (!asked.last) return <Waiting {...asked} />;
  const { tables, more, put_away } = asked.last;

  async function move(tokens: string[], toAway: boolean): Promise<void> {
    await call("club.put_away", { tokens, away: toAway });
    asked.retry();
  }

  function offerUndo(tokens: string[]): void {
    const words = t("Tables put away: {count}", { count: tokens.length });
    toast(words, { label: t("Undo"), run: () => move(tokens, false) });
  }

  async function putOldAway(): Promise<void> {
    offerUndo((await call("club.put_away_old", {})).tokens);
    asked.retry();
  }

  async function choose({ token, name, players, rules }: ListedTable): Promise<void> {
    const choice = await ask({
      title: name,
      text: [withCommas(players), rules].filter(Boolean).join(" · "),
      choices: [
        { value: "open", label: t("Open"), main: true },
        ...(invites ? [{ value: "invite", label: t("Show its QR code") }] : []),
        { value: "move", label: away ? t("Put it back in the list") : t("Put it away") },
      ],
    });
    if (choice === "open") openTable(token);
    if (choice === "invite") openTable(token, "invite");
    if (choice === "move") await move([token], !away);
    if (choice === "move" && !away) offerUndo([token]);
  }

  function flip(): void {
    setAway(!away);
    setSkip(0);
  }

  return (
    <>
      <div class="spread">
        <h2>{away ? t("Put away") : t("Tables")}</h2>
        {(away || put_away > 0) && (
          <Button kind="link" onClick={flip}>
            {away ? t("Back to the tables") : t("Put away ({count})", { count: put_away })}
          </Button>
        )}
      </div>
      {tables.length === 0 && <p class="muted">{t("No tables here yet.")}</p>}
      {tables.map((night) => (
        <Row
          key={night.token}
          title={
            <>
              <i class={`state ${night.state}`} /> {night.name}
            </>
          }
          detail={detailOf(night)}
          onClick={() => choose(night)}
        />
      ))}
      <div class="spread">
        {skip > 0 && (
          <Button kind="link" onClick={() => setSkip(skip - AT_A_TIME)}>
            {t("Newer")}
          </Button>
        )}
        {more && (
          <Button kind="link" onClick={() => setSkip(skip + AT_A_TIME)}>
            {t("Older")}
          </Button>
        )}
        {!away && tables.some(({ state }) => state !== "playing") && (
          <Button kind="link" onClick={putOldAway}>
            {t("Put the old ones away")}
          </Button>
        )}
      </div>
    </>
  );
}
