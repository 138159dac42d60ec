// A side payment: a bet, a fine, a share of the food.
import { useState } from "preact/hooks";
import { useAnswer } from "../../api";
import { t } from "../../lib/i18n";
import { figure, money } from "../../state/money";
import { rules } from "../../state/rules";
import { nameOf } from "../../state/table";
import { type Moment, post } from "../../sync/outbox";
import { Button, Choice, Field, Name, prompt, Sheet } from "../../ui";

interface Asked {
  people: (number | null)[];
  began: Moment;
  payer: number;
  receiver?: number;
  cents?: number;
  note?: string;
  /** The line that it corrects. */
  line?: number;
}

function Payment({ people, began, line, done, ...first }: Asked & { done(): void }) {
  const [payer, setPayer] = useState(first.payer);
  const [receiver, setReceiver] = useState(first.receiver);
  const [text, setText] = useState(first.cents ? figure(first.cents) : "");
  const [note, setNote] = useState(first.note ?? "");
  const amount = useAnswer("house.amount", text.trim() ? { rules: rules.value.rules, text } : null);
  const cents = amount.answer?.cents;
  const ready = cents !== undefined && receiver !== undefined && receiver !== payer;
  const options = people.flatMap((value) =>
    value === null ? [] : [{ value, label: <Name>{nameOf(value)}</Name> }],
  );

  async function enter(): Promise<void> {
    if (!ready) return;
    const event = { kind: "pay", payer, receiver, cents } as const;
    if (await post(line ? { kind: "correct", line, event } : event, { ...began, note })) done();
  }

  const footer = (
    <Button kind="main" disabled={!ready} onClick={enter}>
      {ready
        ? t("{name} collects {amount}", { name: nameOf(receiver), amount: money(cents) })
        : t("Enter it")}
    </Button>
  );
  return (
    <Sheet title={t("A side payment")} onClose={done} footer={footer}>
      <Choice label={t("Who pays?")} options={options} value={payer} onChange={setPayer} />
      <Choice
        label={t("Who gets it?")}
        options={options.map((option) => ({ ...option, disabled: option.value === payer }))}
        value={receiver === payer ? undefined : receiver}
        onChange={setReceiver}
      />
      <Field
        label={t("How much?")}
        inputMode="decimal"
        value={text}
        error={amount.error?.message}
        onInput={setText}
      />
      <Field label={t("What for?")} maxLength={300} value={note} onInput={setNote} />
    </Sheet>
  );
}

export function askForPayment(asked: Asked): Promise<unknown> {
  return prompt((done) => <Payment {...asked} done={() => done()} />);
}
