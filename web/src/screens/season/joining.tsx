// Joins two seasons that are one group's, or two names that are one person's. Both ask first.
import { signal } from "@preact/signals";
import { useState } from "preact/hooks";
import { call } from "../../api";
import type { SameNames, SeasonScreen } from "../../api/types.gen";
import { nameIn } from "../../features/sharing/report-words";
import { isolated, t } from "../../lib/i18n";
import { saved } from "../../lib/local-storage";
import { dayOf } from "../../lib/time";
import { token } from "../../state/table";
import { ask, Button, Card, Grid, prompt, Row, Sheet, Ticks, toast } from "../../ui";

/** Counts the joins. One may be written to a later night, and then this one's revision stays. */
export const seasonChanged = signal(0);

/** Pairs of nights, as "TOKEN TOKEN", that somebody on this phone said are different groups. */
const keptApart = saved<string[]>("seasons-kept-apart", []);
const MOST_KEPT_APART = 100;

const pairWith = (other: SameNames) => [token.value, other.token].sort().join(" ");

function describe({ name, nights: count, at }: SameNames): string {
  const nights = count === 1 ? t("1 night") : t("{count} nights", { count });
  return [isolated(name), nights, dayOf(at)].filter(Boolean).join(" · ");
}

async function joinGroups(other: SameNames): Promise<void> {
  const sure = await ask({
    title: t("Make one season of both?"),
    text: t("Each keeps its own debts. This cannot be undone."),
    choices: [{ value: true, label: t("Join the seasons"), main: true }],
  });
  if (!sure) return;
  await call("groups.join", { token: token.value ?? "", other: other.token });
  seasonChanged.value += 1;
}

/** Asks about one other group at a time that has the same players. */
export function JoinGroups({ others }: { others: SameNames[] }) {
  const other = others.find((one) => !keptApart.value.includes(pairWith(one)));
  if (!other) return null;
  const keepApart = () => {
    keptApart.value = [pairWith(other), ...keptApart.value].slice(0, MOST_KEPT_APART);
  };
  return (
    <Card tone="ask">
      <strong>{t("Another season has the same players. Is it this group's?")}</strong>
      <span class="small">{describe(other)}</span>
      <Grid columns={2}>
        <Button onClick={() => joinGroups(other)}>{t("Yes, join them")}</Button>
        <Button onClick={keepApart}>{t("No")}</Button>
      </Grid>
    </Card>
  );
}

function JoinPeople({ season, done }: { season: SeasonScreen; done(): void }) {
  const [chosen, setChosen] = useState<number[]>([]);
  const options = season.records.flatMap(({ may_be_joined }, player) =>
    may_be_joined ? { value: player, label: nameIn(season.report, player) } : [],
  );
  const [key, other] = chosen.map((player) => season.records[player]?.key);

  async function join(): Promise<void> {
    if (key === undefined || other === undefined) return;
    await call("groups.join_people", { token: token.value ?? "", key, other });
    seasonChanged.value += 1;
    toast(t("They are one person from now on."));
    done();
  }
  const footer = (
    <Button kind="main" disabled={chosen.length !== 2} onClick={join}>
      {t("They are one person")}
    </Button>
  );
  return (
    <Sheet title={t("One person, two names?")} onClose={done} footer={footer}>
      <Ticks
        label={t("Tap both names")}
        columns={2}
        options={options}
        values={chosen}
        onChange={(values) => setChosen(values.slice(-2))}
      />
      <p class="muted">{t("Their nights and their debts are added together.")}</p>
    </Sheet>
  );
}

export function JoinPeopleRow({ season }: { season: SeasonScreen }) {
  // Those who played every night sat together, so they are different people.
  if (season.records.every(({ nights }) => nights === season.report.played)) return null;
  return (
    <Row
      icon="people"
      title={t("One person, two names?")}
      onClick={() => {
        prompt((done) => <JoinPeople season={season} done={() => done()} />);
      }}
    />
  );
}
