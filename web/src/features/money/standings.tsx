// Each player's card, and what lies in the middle of the table.
import type { PlayerView, TableView } from "../../api/types.gen";
import { t } from "../../lib/i18n";
import { money } from "../../state/money";
import { me } from "../../state/player";
import { rules } from "../../state/rules";
import { handNow } from "../../sync/queue";
import { Tile, tileName, WINDS } from "../../tiles";
import { Fit } from "../../ui";
import { Signed } from "./amounts";
import { Seating } from "./seating";

const MOST_DRAWN_MARKERS = 7;

export const winsInWords = (count: number) =>
  count === 1 ? t("1 win") : t("{count} wins", { count });

function Markers({ count, target }: { count: number; target: number }) {
  const label = t("Markers: {count} of {target}", { count, target });
  const drawn = target > MOST_DRAWN_MARKERS ? 1 : target;
  return (
    <span class="markers" role="img" aria-label={label}>
      {Array.from({ length: drawn }, (_, place) => (
        <i key={place} class={place < count ? "won" : ""} />
      ))}
      {target > MOST_DRAWN_MARKERS && `${count}/${target}`}
    </span>
  );
}

function badgeOf(view: TableView, player: PlayerView): string {
  if (handNow.value !== view.hand) return ""; // that hand has ended on this phone
  if (player.sitting_out) return t("sitting out");
  if (player.dead) return t("dead hand");
  return player.seat === view.facts.dealer ? rules.value.words.dealer : "";
}

function Standing({ view, player }: { view: TableView; player: PlayerView }) {
  const badge = badgeOf(view, player);
  const wind = WINDS[((player.seat ?? 0) - (view.facts.dealer ?? 0) + 4) % 4] ?? "1z";
  return (
    <>
      <Fit class="name">{player.name}</Fit>
      {view.for_money ? (
        <Signed cents={player.balance} />
      ) : (
        <Fit class="amount">{winsInWords(player.wins)}</Fit>
      )}
      {view.target > 0 && <Markers count={player.markers} target={view.target} />}
      {rules.value.has_rounds && <Fit class="muted small">{tileName(wind)}</Fit>}
      {badge && <span class="badge">{badge}</span>}
      {Boolean(player.flowers) && (
        <span
          class="badge flowers"
          role="img"
          aria-label={t("Flowers: {count}", { count: player.flowers ?? 0 })}
        >
          ✿ {player.flowers}
        </span>
      )}
    </>
  );
}

function Middle({ view }: { view: TableView }) {
  if (view.pot > 0) {
    return (
      <div class="pot">
        <Fit>{t("Jai alai")}</Fit>
        <Fit class="amount">{money(view.pot)}</Fit>
      </div>
    );
  }
  if (!rules.value.has_rounds) return null;
  return (
    <div class="pot">
      <Fit>{t("Round")}</Fit>
      <Fit class="amount">{tileName(view.facts.round_wind)}</Fit>
    </div>
  );
}

/** What holds for this hand only. */
function Conditions({ view, onJoker }: { view: TableView; onJoker?(): void }) {
  const current = handNow.value === view.hand;
  const joker = current ? view.facts.joker : null;
  return (
    <>
      {rules.value.uses_jokers && !view.ended && (joker || onJoker) && (
        <button type="button" class="corner joker" disabled={!onJoker} onClick={onJoker}>
          <span class={joker ? "" : "unset"}>{t("Joker")}</span>
          {joker && <Tile name={joker} marks={["joker"]} />}
        </button>
      )}
      <div class="corner conditions">
        {current && view.facts.doubles && <span class="badge">{t("doubles")}</span>}
        {view.stakes > 1 && (
          <span class="badge">{t("stakes × {times}", { times: view.stakes })}</span>
        )}
        {view.game_over && <span class="badge">{t("four rounds played")}</span>}
      </div>
    </>
  );
}

interface Props {
  view: TableView;
  onPlayer?(person: number): void;
  onJoker?(): void;
}

export function Standings({ view, onPlayer, onJoker }: Props) {
  function inSeat(seat: number) {
    const person = view.seats[seat] ?? null;
    const player = person === null ? undefined : view.players[person];
    if (person === null || !player) return <div class="seat vacant" />;
    const style = `seat ${person === me.value ? "mine" : ""}`;
    const standing = <Standing view={view} player={player} />;
    if (!onPlayer) return <div class={style}>{standing}</div>;
    return (
      <button type="button" class={style} onClick={() => onPlayer(person)}>
        {standing}
      </button>
    );
  }
  return (
    <Seating inSeat={inSeat} middle={<Middle view={view} />}>
      <Conditions view={view} onJoker={onJoker} />
    </Seating>
  );
}
