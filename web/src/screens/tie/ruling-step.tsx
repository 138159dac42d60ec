// The hands side by side as they come in, and then who wins, why, and the money.

import { Headline } from "../../features/hand-editor/verdict";
import { arranged } from "../../features/hand-model/arrange";
import { nameAt, personIn } from "../../features/hand-model/table-context";
import { QuestionCard } from "../../features/hand-questions/question";
import { Collect } from "../../features/win-form/collect";
import { SharesBySeat } from "../../features/win-form/pay-sheet";
import { t } from "../../lib/i18n";
import { HandView, tileName } from "../../tiles";
import { BarButton, Button, Icon, Progress, Screen } from "../../ui";
import { useSlow } from "../../ui/use-slow";
import { WaysInFor } from "./set-up-step";
import { handOf, tieEvents } from "./tie-draft";
import { claimIn, type Ruling } from "./use-ruling";
import type { Tying } from "./use-tie";

interface CardProps {
  tie: Tying;
  person: number;
  ruling: Ruling | undefined;
  onOpen(): void;
}

function ClaimCard({ tie: { draft, place, callers }, person, ruling, onOpen }: CardProps) {
  const claim = claimIn(ruling, person, place);
  const answer = claim?.answer;
  const groups =
    answer?.layout ??
    arranged(handOf(draft, person)).map((group) => ({ ...group, caption: undefined }));
  let about = "";
  if (answer?.mahjong) {
    const ambitions = answer.items.filter(({ id }) => id !== "base").map(({ name }) => name);
    about = ambitions.join(", ") || t("plain hand");
  } else if (answer) about = answer.reasons.join(" ");
  return (
    <button type="button" class={`card claim-card ${claim?.wins ? "chosen" : ""}`} onClick={onOpen}>
      <span class="spread">
        <span class="who">
          {claim?.wins && <Icon name="tick" />}
          <strong>{nameAt(place, person)}</strong>
          {about && ` · ${about}`}
        </span>
        {answer?.mahjong && <span class="amount">{answer.worth}</span>}
      </span>
      {groups.length > 0 ? (
        <HandView groups={groups} size={callers.length > 2 || !answer ? "row" : undefined} />
      ) : (
        <span class="muted">{t("No tiles yet")}</span>
      )}
    </button>
  );
}

function Money({ tie, ruling }: { tie: Tying; ruling: Ruling }) {
  const { draft, place, confirmed } = tie;
  if (!draft.moment) {
    const payments = ruling.payments.map((cents, seat) => cents + (ruling.penalties[seat] ?? 0));
    return (
      <>
        <SharesBySeat payments={payments} place={place} />
        <Button kind="main" onClick={confirmed}>
          {t("Done")}
        </Button>
      </>
    );
  }
  if (ruling.winners.length > 0 || place.corrects) {
    const note = place.corrects?.note;
    return (
      <Collect
        events={tieEvents(draft, place)}
        moment={draft.moment}
        note={note}
        onDone={confirmed}
      />
    );
  }
  // With no true claim the hand goes on, and each call is a false Mahjong of its own.
  const players = ruling.claims.flatMap(({ seat }) => personIn(place, seat) ?? []);
  const events = players.map((player) => ({ kind: "false_win" as const, player }));
  return (
    <>
      <p class="muted centred">{t("Enter the false calls, and play on.")}</p>
      <Collect events={events} moment={draft.moment} onDone={confirmed} />
    </>
  );
}

function Why({ tie: { place }, ruling }: { tie: Tying; ruling: Ruling }) {
  const { headline, why, winners, by_turn_order } = ruling;
  const name = place.names[by_turn_order ?? -1];
  const differs = name && !winners.includes(by_turn_order ?? -1);
  const otherwise = differs ? t("By turn order it would be {name}.", { name }) : "";
  return <Headline words={headline} won={winners.length > 0} lines={[`${why} ${otherwise}`]} />;
}

function Heading({ tie, lacking, ruling }: { tie: Tying; lacking?: number; ruling?: Ruling }) {
  const { draft, place, heard } = tie;
  const isSlow = useSlow(heard.busy);
  const thrown = t("{name} threw {tile}.", {
    name: nameAt(place, draft.discarder ?? 0),
    tile: tileName(draft.tile ?? ""),
  });
  if (lacking !== undefined) {
    return (
      <Headline words={t("Now {name}'s hand", { name: nameAt(place, lacking) })} lines={[thrown]} />
    );
  }
  if (heard.busy)
    return <div class="verdict">{isSlow && <Progress label={t("Checking the hands…")} />}</div>;
  if (ruling) return <Why tie={tie} ruling={ruling} />;
  if (!heard.error) return <Headline words={t("One question first")} lines={[thrown]} />;
  const words = heard.error.passing ? t("Not checked yet") : t("Check the tiles");
  return <Headline words={words} lines={[heard.error.message]} />;
}

interface Props {
  tie: Tying;
  /** The first caller who has shown no tiles. */
  lacking: number | undefined;
  openHand(person: number): void;
}

export function RulingStep({ tie, lacking, openHand }: Props) {
  const { title, place, heard } = tie;
  const [open] = heard.open;
  const ruling = heard.busy || open?.decides ? undefined : heard.ruling;

  let footer = ruling && <Money tie={tie} ruling={ruling} />;
  if (lacking !== undefined) footer = <WaysInFor tie={tie} person={lacking} />;
  else if (heard.error?.passing) footer = <Button onClick={heard.retry}>{t("Try again")}</Button>;
  else if (open) {
    const asking = tie.askingOf(open);
    const whose = open.person === undefined ? "" : `${nameAt(place, open.person)}: `;
    footer = <QuestionCard asking={{ ...asking, says: whose + asking.says }} />;
  }
  const more = (
    <BarButton icon="menu" label={t("More")} showLabel onClick={() => tie.show("more")} />
  );
  return (
    <Screen title={title} class="tie" action={more} footer={footer}>
      <Heading tie={tie} lacking={lacking} ruling={ruling} />
      {winnersFirst(tie, ruling).map((person) => (
        <ClaimCard
          key={person}
          tie={tie}
          person={person}
          ruling={ruling}
          onOpen={() => openHand(person)}
        />
      ))}
    </Screen>
  );
}

function winnersFirst({ callers, place }: Tying, ruling: Ruling | undefined): number[] {
  const wins = (person: number) => claimIn(ruling, person, place)?.wins;
  return [...callers.filter(wins), ...callers.filter((person) => !wins(person))];
}
