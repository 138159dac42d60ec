// "Who gets this discard?"
import "./tie.css";
import { useState } from "preact/hooks";
import { useAnswer } from "../../api";
import type { Caller } from "../../api/types.gen";
import { Headline } from "../../features/hand-editor/verdict";
import {
  currentTableContext,
  nameAt,
  playing,
  seatAt,
} from "../../features/hand-model/table-context";
import { t } from "../../lib/i18n";
import { replace } from "../../lib/router";
import { Button, Choice, Screen, Spacer, Waiting } from "../../ui";

type Calling = Caller["call"];

export function ClaimScreen() {
  const place = currentTableContext();
  const [discarder, setDiscarder] = useState<number>();
  const [calls, setCalls] = useState<Record<number, Calling | undefined>>({});
  const people = playing(place);
  const thrower = seatAt(place, discarder);
  const from = people.indexOf(discarder ?? -1);
  const others = from < 0 ? [] : [...people.slice(from + 1), ...people.slice(0, from)];
  const made = others.flatMap((person) => {
    const [seat, call] = [seatAt(place, person), calls[person]];
    return seat !== undefined && call ? [{ seat, call }] : [];
  });

  const { rules, names, facts } = place;
  const request = { rules: rules.rules, players: names, calls: made, away: facts.away };
  const asked = useAnswer(
    "referee.claim",
    thrower === undefined ? null : { ...request, discarder: thrower },
  );
  const { answer, error, retry } = asked;

  const options: { value: Calling; label: string }[] = [
    { value: "chow", label: t("Chow") },
    { value: "pong", label: t("Pong") },
    { value: "kong", label: rules.words.kong },
    { value: "pair", label: t("Pair") },
    { value: "mahjong", label: t("Mahjong") },
  ];
  const tied = answer?.tied ?? [];
  const footer = tied.length > 1 && (
    <Button
      kind="main"
      onClick={() => replace("tie", { discarder: String(thrower), callers: tied.join(",") })}
    >
      {t("Tied Mahjong")}
    </Button>
  );
  return (
    <Screen title={t("Who gets this discard?")} class="claim" footer={footer}>
      <Choice
        label={t("Who threw it?")}
        options={people.map((person) => ({ value: person, label: nameAt(place, person) }))}
        value={discarder}
        onChange={setDiscarder}
      />
      {others.map((person) => (
        <Choice
          key={person}
          label={t("{name} calls", { name: nameAt(place, person) })}
          columns={options.length}
          options={options}
          value={calls[person]}
          onChange={(call) =>
            setCalls({ ...calls, [person]: call === calls[person] ? undefined : call })
          }
        />
      ))}
      <Spacer />
      {error && <Waiting error={error} retry={retry} />}
      {answer && (
        <Headline
          words={answer.headline}
          won={answer.takers.length > 0}
          lines={[
            ...new Set([
              [answer.why, answer.then].join(" "),
              ...answer.refused.map(({ why }) => why),
            ]),
          ]}
        />
      )}
    </Screen>
  );
}
