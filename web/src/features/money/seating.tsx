// The table from above. This phone's seat is nearest, and the next to play is on its right.
import type { ComponentChildren } from "preact";
import { mySeat } from "../../state/player";
import { SEATS } from "../../state/table";
import "./table.css";

const SIDES = ["near", "right", "across", "left"];

interface Props {
  inSeat(seat: number): ComponentChildren;
  middle?: ComponentChildren;
  children?: ComponentChildren;
}

export function Seating({ inSeat, middle, children }: Props) {
  return (
    <div class="seating">
      {SEATS.map((seat) => (
        <div key={seat} class={`side ${SIDES[(seat - (mySeat.value ?? 0) + 4) % 4]}`}>
          {inSeat(seat)}
        </div>
      ))}
      <div class="middle">{middle}</div>
      {children}
    </div>
  );
}
