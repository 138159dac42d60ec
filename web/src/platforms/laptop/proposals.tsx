// Shows what the overhead camera proposes. No money moves until a person taps.
import "./proposals.css";
import { computed, signal } from "@preact/signals";
import { type AnswerOf, call } from "../../api";
import type { GardenProposal, HandProposal } from "../../api/types.gen";
import { handOverProposals, type Proposal } from "../../features/hand-photo/take-photo";
import { t } from "../../lib/i18n";
import { go } from "../../lib/router";
import { names, personAt, table, token } from "../../state/table";
import { post } from "../../sync/outbox";
import { type Action, ask, BarButton, Button, toast } from "../../ui";

const WITHOUT_A_CAMERA_MS = 5000;

const lastAnswer = signal<{ token: string; at: number; seen: AnswerOf<"camera.proposals"> } | null>(
  null,
);

/** What the camera sees at this table, or null if none watches it. */
export const camera = computed(() =>
  lastAnswer.value?.token === token.value && lastAnswer.value?.seen.here
    ? lastAnswer.value.seen
    : null,
);

/** Asks for the camera's proposals. A table with no camera asks only now and then, unless `now`. */
export async function fetchProposals(at: string, now = false): Promise<void> {
  const last = lastAnswer.value;
  const idle = last?.token === at && !last.seen.here && Date.now() - last.at < WITHOUT_A_CAMERA_MS;
  if (idle && !now) return;
  try {
    const seen = await call("camera.proposals", { token: at }, undefined, 4);
    lastAnswer.value = { token: at, at: Date.now(), seen };
  } catch {
    // The table's own poll tells of a lost laptop, and a camera's fault must not hold up entries.
    lastAnswer.value = null;
  }
}

function check(screen: "hand" | "tie", hands: Proposal[]): void {
  handOverProposals(hands);
  go(screen, { proposal: "1" });
}

async function setDismissed(id: string, dismissed: boolean): Promise<void> {
  const at = token.value ?? "";
  await call("camera.dismiss", { token: at, id, dismissed });
  await fetchProposals(at, true);
}

/** Hides a proposal on every phone, until its tiles change. */
async function dismiss(id: string): Promise<void> {
  await setDismissed(id, true);
  toast(t("Dismissed."), { label: t("Undo"), run: () => setDismissed(id, false) });
}

interface ProposedProps {
  words: string;
  label: string;
  accept: Action;
  dismiss: Action;
}

function Proposed({ words, label, accept, dismiss }: ProposedProps) {
  return (
    <fieldset class="card ask proposal" aria-label={words}>
      <strong>{words}</strong>
      <Button onClick={accept}>{label}</Button>
      <BarButton icon="close" label={t("Dismiss")} onClick={dismiss} />
    </fieldset>
  );
}

const nameAt = (seat: number) => names.value[seat] ?? "";

function ProposedHands({ hands }: { hands: readonly HandProposal[] }) {
  const [hand] = hands;
  if (!hand) return null;
  if (hands.length === 1) {
    return (
      <Proposed
        words={t("{name} laid down a hand.", { name: nameAt(hand.seat) })}
        label={t("Check it")}
        accept={() => check("hand", [hand])}
        dismiss={() => dismiss(hand.id)}
      />
    );
  }

  async function dismissOne(): Promise<void> {
    const choices = hands.map(({ id, seat }) => ({ value: id, label: nameAt(seat) }));
    const id = await ask({ title: t("Whose hand is not Mahjong?"), choices });
    if (id) await dismiss(id);
  }
  return (
    <Proposed
      words={t("More than one hand is laid down.")}
      label={t("Tied Mahjong")}
      accept={() => check("tie", hands.slice(0, 3))}
      dismiss={dismissOne}
    />
  );
}

function ProposedGarden({ garden: { id, seat, count } }: { garden: GardenProposal }) {
  const player = personAt(seat);
  if (player === null) return null;
  const collect = async () => {
    await post({ kind: "flowers", player, count });
    await fetchProposals(token.value ?? "");
  };
  return (
    <Proposed
      words={t("{name} has {count} flowers.", { name: nameAt(seat), count })}
      label={t("Collect")}
      accept={collect}
      dismiss={() => dismiss(id)}
    />
  );
}

/** The hands that are laid down, and under them a garden that has money to collect. */
export function Proposals() {
  if (!camera.value || table.value?.ended) return null;
  const { trouble, hands, gardens } = camera.value;
  const garden = gardens.find(({ collect }) => collect);
  if (hands.length === 0 && !garden) return trouble ? <p class="notice ask">{trouble}</p> : null;
  return (
    <>
      <ProposedHands hands={hands} />
      {garden && <ProposedGarden key={garden.id} garden={garden} />}
    </>
  );
}
