// The "Who gets this discard?" screen. Two calls of Mahjong open the tie screen, and one opens the
// win screen.
import "./tie.css";
import { useState } from "preact/hooks";
import { useAnswer } from "../../api";
import type { Caller } from "../../api/types.gen";
import { Headline } from "../../features/hand-editor/verdict";
import {
  currentTableContext,
  nameAt,
  namesAreRelative,
  playing,
  playingAfter,
  seatAt,
} from "../../features/hand-model/table-context";
import { blankTie, handOverTie } from "../../features/hand-model/tie-draft";
import { peopleOptions } from "../../features/win-form/who";
import { t } from "../../lib/i18n";
import { replace } from "../../lib/router";
import { Button, Choice, Screen, Spacer, Waiting } from "../../ui";

type CallKind = Caller["call"];

export function ClaimScreen() {
  const context = currentTableContext();
  const { rules, names, facts } = context;
  const [discarder, setDiscarder] = useState<number>();
  const [calls, setCalls] = useState<Record<number, CallKind | undefined>>({});
  const thrower = seatAt(context, discarder);
  const others = thrower === undefined ? [] : playingAfter(context, discarder);
  const made = others.flatMap((person) => {
    const [seat, call] = [seatAt(context, person), calls[person]];
    return seat !== undefined && call ? [{ seat, call }] : [];
  });
  const request = {
    rules: rules.rules,
    players: names,
    relative_names: namesAreRelative(context),
    calls: made,
    away: facts.away,
  };
  const { answer, error, retry } = useAnswer(
    "referee.claim",
    thrower === undefined ? null : { ...request, discarder: thrower },
  );

  /** Takes a change of thrower or of calls, and goes on to the tie if two now call Mahjong. */
  function update(nextDiscarder: number | undefined, nextCalls: typeof calls): void {
    setDiscarder(nextDiscarder);
    setCalls(nextCalls);
    const callers = playingAfter(context, nextDiscarder).filter(
      (person) => nextCalls[person] === "mahjong",
    );
    if (callers.length < 2) return;
    handOverTie({ ...blankTie(context), discarder: nextDiscarder, callers });
    replace("tie");
  }

  const options: { value: CallKind; label: string }[] = [
    { value: "chow", label: t("Chow") },
    { value: "pong", label: t("Pong") },
    { value: "kong", label: rules.words.kong },
    { value: "pair", label: t("Pair") },
    { value: "mahjong", label: t("Mahjong") },
  ];
  const winner = answer?.call === "mahjong" && context.atTable ? answer.takers[0] : undefined;
  const footer = winner !== undefined && (
    <Button
      kind="main"
      onClick={() => replace("win", { winner: String(winner), discarder: String(thrower) })}
    >
      {t("Enter the win")}
    </Button>
  );
  const reasons = answer && [
    [answer.why, answer.then].join(" "),
    ...answer.refused.map(({ why }) => why),
  ];
  return (
    <Screen title={t("Who gets this discard?")} back="close" class="claim" footer={footer}>
      <Choice
        label={t("Who threw it?")}
        options={peopleOptions(playing(context), context)}
        value={discarder}
        onChange={(person) => update(person, calls)}
      />
      {others.map((person) => (
        <Choice
          key={person}
          label={t("{name} calls", { name: nameAt(context, person) })}
          columns={options.length}
          options={options}
          value={calls[person]}
          onChange={(call) =>
            update(discarder, { ...calls, [person]: call === calls[person] ? undefined : call })
          }
        />
      ))}
      <Spacer />
      {error && <Waiting error={error} retry={retry} />}
      {answer && (
        <Headline
          words={answer.headline}
          won={answer.takers.length > 0}
          lines={[...new Set(reasons)]}
        />
      )}
    </Screen>
  );
}
