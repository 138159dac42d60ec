// Ambitions or patterns, ticked by hand.
import type { Description } from "../../api/types.gen";
import { Button } from "../../ui";
import type { WinDraft } from "./draft";

export type Tick = Description["ticks"][number];

export function timesTicked(draft: WinDraft, { id, via }: Tick): number {
  if (via === "flowers") return draft.flowers === 0 ? 1 : 0;
  return (draft[via] ?? []).filter((other) => other === id).length;
}

/** A tap ticks once more, up to the most that a hand can hold, and then clears. */
function tapped(draft: WinDraft, tick: Tick): WinDraft {
  const times = (timesTicked(draft, tick) + 1) % (tick.most + 1);
  const ticking = { ...draft, faan: null, ambitions: draft.ambitions ?? [] };
  if (tick.via === "flowers") return { ...ticking, flowers: times > 0 ? 0 : null };
  const others = (draft[tick.via] ?? []).filter((id) => id !== tick.id);
  return { ...ticking, [tick.via]: [...others, ...Array<string>(times).fill(tick.id)] };
}

interface Props {
  ticks: Tick[];
  draft: WinDraft;
  /** Ids that no hand can hold together with those already ticked. */
  impossible: string[];
  onChange(draft: WinDraft): void;
}

export function TickButtons({ ticks, draft, impossible, onChange }: Props) {
  return (
    <>
      {ticks.map((tick) => {
        const times = timesTicked(draft, tick);
        return (
          <Button
            key={tick.via + tick.id}
            class="ticked"
            pressed={times > 0}
            disabled={times === 0 && impossible.includes(tick.id)}
            detail={[tick.chinese, tick.price].filter(Boolean).join(" ")}
            onClick={() => onChange(tapped(draft, tick))}
          >
            {times > 1 ? `${tick.name} × ${times}` : tick.name}
          </Button>
        );
      })}
    </>
  );
}
