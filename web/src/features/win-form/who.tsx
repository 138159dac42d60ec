// The two rows that every win begins with. `names` are by seat; an empty seat's is empty.
import { t } from "../../lib/i18n";
import { Choice, Name, type Option } from "../../ui";

function seatOptions(names: string[], away: number[]): Option<number>[] {
  return names.flatMap((name, seat) =>
    name && !away.includes(seat) ? [{ value: seat, label: <Name>{name}</Name> }] : [],
  );
}

interface WhoWonProps {
  names: string[];
  away?: number[];
  winner: number | null;
  onChange(winner: number): void;
}

export function WhoWon({ names, away = [], winner, onChange }: WhoWonProps) {
  const options = seatOptions(names, away);
  return (
    <Choice
      label={t("Who won?")}
      options={options}
      value={winner ?? undefined}
      onChange={onChange}
    />
  );
}

interface WhoThrewProps {
  names: string[];
  away?: number[];
  winner: number | null;
  /** Null is the winner's own draw; undefined is not yet said. */
  discarder: number | null | undefined;
  /** The game's word for it. */
  selfDrawn: string;
  onChange(discarder: number | null): void;
}

/** The winner's own place holds "Bunot", so nobody's button moves when the winner changes. */
export function WhoThrew(props: WhoThrewProps) {
  const { names, away = [], winner, discarder, selfDrawn, onChange } = props;
  const options = seatOptions(names, away).map(
    (option): Option<number | null> =>
      option.value === winner
        ? { value: null, label: selfDrawn }
        : { ...option, disabled: winner === null },
  );
  return (
    <Choice label={t("Who threw it?")} options={options} value={discarder} onChange={onChange} />
  );
}
