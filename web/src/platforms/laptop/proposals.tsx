// What the overhead camera has seen. Nothing moves until a person taps.
import { computed, signal } from "@preact/signals";
import { type AnswerOf, call } from "../../api";
import { handOverProposals, type Proposal } from "../../features/hand-photo/take-photo";
import { t } from "../../lib/i18n";
import { go } from "../../lib/router";
import { names, personAt, table, token } from "../../state/table";
import { post } from "../../sync/outbox";
import { type Action, Button } from "../../ui";

const WITHOUT_A_CAMERA_MS = 5000;

const sighted = signal<{ token: string; at: number; seen: AnswerOf<"camera.proposals"> } | null>(
  null,
);

/** Null unless a camera watches this table. */
export const camera = computed(() =>
  sighted.value?.token === token.value && sighted.value?.seen.here ? sighted.value.seen : null,
);

export async function lookThroughCamera(at: string, now = false): Promise<void> {
  const last = sighted.value;
  const idle = last?.token === at && !last.seen.here && Date.now() - last.at < WITHOUT_A_CAMERA_MS;
  if (idle && !now) return;
  try {
    const seen = await call("camera.proposals", { token: at }, undefined, 4);
    sighted.value = { token: at, at: Date.now(), seen };
  } catch {
    // The table's own poll tells of a lost laptop, and a camera's fault must not hold up entries.
    sighted.value = null;
  }
}

function check(screen: "hand" | "tie", hands: Proposal[]): void {
  handOverProposals(hands);
  go(screen, { proposal: "1" });
}

function Proposed({ words, label, onClick }: { words: string; label: string; onClick: Action }) {
  return (
    <div class="card ask proposal">
      <strong>{words}</strong>
      <Button onClick={onClick}>{label}</Button>
    </div>
  );
}

/** One at a time, the most pressing first. */
export function Proposals() {
  if (!camera.value || table.value?.ended) return null;
  const { trouble, hands, gardens } = camera.value;
  const [hand] = hands;
  if (hands.length > 1) {
    return (
      <Proposed
        words={t("More than one hand is laid down.")}
        label={t("Tied Mahjong")}
        onClick={() => check("tie", hands.slice(0, 3))}
      />
    );
  }
  if (hand) {
    const words = t("{name} laid down a hand.", { name: names.value[hand.seat] ?? "" });
    return <Proposed words={words} label={t("Check it")} onClick={() => check("hand", [hand])} />;
  }
  const garden = gardens.find(({ collect }) => collect);
  const player = garden ? personAt(garden.seat) : null;
  if (garden && player !== null) {
    const { seat, count } = garden;
    const collect = async () => {
      await post({ kind: "flowers", player, count });
      await lookThroughCamera(token.value ?? "");
    };
    const words = t("{name} has {count} flowers.", { name: names.value[seat] ?? "", count });
    return <Proposed key={seat} words={words} label={t("Collect")} onClick={collect} />;
  }
  return trouble ? <p class="notice ask">{trouble}</p> : null;
}
