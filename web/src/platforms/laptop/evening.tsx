// A club's evening, for a TV: who is at each table, and everybody's wins.
import { useAnswer } from "../../api";
import type { Evening, EveningPerson } from "../../api/types.gen";
import { winsInWords } from "../../features/money/standings";
import { useRefresh } from "../../features/nights/use-refresh";
import { t } from "../../lib/i18n";
import { go } from "../../lib/router";
import { Bar, Button, Fit, Notice, Waiting } from "../../ui";
import "./evening.css";

const ROWS_IN_A_COLUMN = 12;
const LEADERS_ON_THE_HOSTS_PAGE = 5;

function useEvening() {
  const asked = useAnswer("club.evening", {});
  useRefresh(asked.retry);
  return asked;
}

function Wins({ people }: { people: EveningPerson[] }) {
  const most = people[0]?.wins ?? 0;
  const columns = Math.min(Math.ceil(people.length / ROWS_IN_A_COLUMN), 2);
  const shape = { "--columns": columns, "--rows": Math.ceil(people.length / columns) };
  return (
    <ol class="wins-by-person" style={shape} aria-label={t("Wins this evening")}>
      {people.map(({ name, wins }) => (
        <li key={name} class={wins > 0 && wins === most ? "leader" : ""}>
          <Fit class="name">{name}</Fit>
          <span class={wins > 0 ? "amount" : "amount muted"}>{winsInWords(wins)}</span>
        </li>
      ))}
    </ol>
  );
}

function Tables({ tables }: { tables: Evening["tables"] }) {
  return (
    <div class="evening-tables">
      {tables.map(({ name, hand, players }) => (
        <section key={name + players.join()} aria-label={name}>
          <div class="spread">
            <h2>
              <Fit>{name}</Fit>
            </h2>
            <span class="muted">{t("hand {hand}", { hand })}</span>
          </div>
          <div class="players">
            {players.map((player) => (
              <Fit key={player}>{player}</Fit>
            ))}
          </div>
        </section>
      ))}
    </div>
  );
}

export function EveningScreen() {
  const asked = useEvening();
  const { tables = [], people = [] } = asked.last ?? {};
  // The text shrinks as the evening grows, since nobody scrolls a TV.
  const lines = Math.max(Math.ceil(people.length / 2), Math.ceil(tables.length / 2) * 3, 12);
  return (
    <main class="screen evening" style={{ "--lines": lines }}>
      <Bar title={t("This evening")} />
      {(asked.error || !asked.last) && <Waiting error={asked.error} />}
      {asked.last && people.length === 0 && <p class="centred">{t("Nobody is playing yet.")}</p>}
      {people.length > 0 && (
        <div class="halves" aria-live="polite">
          <Tables tables={tables} />
          <Wins people={people} />
        </div>
      )}
    </main>
  );
}

/** The evening's leaders, for the host's page. */
export function EveningSoFar() {
  const evening = useEvening().last;
  if (!evening || evening.people.length === 0) return null;
  const winners = evening.people.filter(({ wins }) => wins > 0);
  const leaders = winners
    .slice(0, LEADERS_ON_THE_HOSTS_PAGE)
    .map(({ name, wins }) => `${name}: ${winsInWords(wins)}`);
  if (winners.length > leaders.length) leaders.push("…");
  return (
    <>
      <div class="spread">
        <h2>{t("This evening")}</h2>
        <Button kind="link" icon="screen" onClick={() => go("evening")}>
          {t("Everybody, for a TV")}
        </Button>
      </div>
      {leaders.length > 0 && <p>{leaders.join(" · ")}</p>}
      {evening.notes.map((note) => (
        <Notice key={note} tone="ask">
          {note}
        </Notice>
      ))}
    </>
  );
}
