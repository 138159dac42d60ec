// Who won, who threw, and what that comes to. At a table it ends in the tap that posts it.
import type { CheckAnswer } from "../../api/types.gen";
import { t } from "../../lib/i18n";
import { money, signedMoney } from "../../state/money";
import { Button, Notice, Shares, Sheet } from "../../ui";
import { personIn, seatAt, type TableContext } from "../hand-model/table-context";
import { type WinDraft, winEvents } from "../hand-model/win-draft";
import { type Asking, QuestionCard } from "../hand-questions/question";
import { Collect } from "./collect";
import { WhoThrew, WhoWon } from "./who";

interface WhoProps {
  draft: WinDraft;
  place: TableContext;
  set(change: Partial<WinDraft>): void;
}

export function AskWinner({ draft, place, set }: WhoProps) {
  function choose(seat: number): void {
    const winner = personIn(place, seat);
    const discarder = draft.discarder === winner ? undefined : draft.discarder;
    set({ winner, discarder, liable: draft.liable === winner ? null : draft.liable });
  }
  const winner = seatAt(place, draft.winner) ?? null;
  return <WhoWon names={place.names} away={place.facts.away} winner={winner} onChange={choose} />;
}

export function AskThrower({ draft, place, set }: WhoProps) {
  return (
    <WhoThrew
      names={place.names}
      away={place.facts.away}
      winner={seatAt(place, draft.winner) ?? null}
      discarder={draft.discarder === null ? null : seatAt(place, draft.discarder)}
      selfDrawn={place.rules.words.self_drawn}
      onChange={(seat) => set({ discarder: seat === null ? null : personIn(place, seat) })}
    />
  );
}

/** Away from a table, where nothing is posted: what each seat pays, and what the winners collect. */
export function SharesBySeat({
  payments,
  place,
}: {
  payments: readonly number[];
  place: TableContext;
}) {
  const items = payments.flatMap((cents, seat) => {
    const amount = cents > 0 ? signedMoney(cents) : money(cents);
    return cents === 0 ? [] : [{ label: place.names[seat] ?? "", amount }];
  });
  return items.length > 0 ? <Shares items={items} /> : null;
}

interface Props extends WhoProps {
  /** Undefined until the referee has judged the draft as it now is. */
  answer: CheckAnswer | undefined;
  error: Error | undefined;
  asking: Asking | null;
  confirmed(): void;
  close(): void;
}

function Foot({ draft, place, answer, error, asking, confirmed }: Props) {
  const events = winEvents(draft, place);
  if (asking && events) return <QuestionCard asking={asking} />;
  if (error) return <Notice tone="error">{error.message}</Notice>;
  if (answer?.mahjong === false && events) {
    return <Notice tone="error">{[answer.headline, ...answer.reasons].join(" ")}</Notice>;
  }
  if (draft.moment) {
    const unsaid = draft.winner === undefined ? t("Who won?") : t("Who threw it?");
    return (
      <Collect
        events={answer ? events : null}
        moment={draft.moment}
        lacking={events ? t("One moment…") : unsaid}
        note={place.corrects?.note}
        onDone={confirmed}
      />
    );
  }
  return (
    <>
      {answer && <p class="muted small centred">{answer.how.join(" ")}</p>}
      {answer?.payments && <SharesBySeat payments={answer.payments} place={place} />}
      <Button kind="main" onClick={confirmed}>
        {t("Done")}
      </Button>
    </>
  );
}

export function PaySheet(props: Props & { title: string }) {
  return (
    <Sheet title={props.title} class="pay" onClose={props.close} footer={<Foot {...props} />}>
      <AskWinner {...props} />
      <AskThrower {...props} />
    </Sheet>
  );
}
