// Turns the referee's questions about a hand into words and buttons.
import { call } from "../../api";
import type { RefereeQuestion } from "../../api/types.gen";
import { t } from "../../lib/i18n";
import { pickTile, Tile, TileRow } from "../../tiles";
import { Button } from "../../ui";
import type { Editing } from "../hand-editor/editing";
import {
  added,
  playingSuits,
  withAnswered,
  withParsedTiles,
  withWinningTile,
} from "../hand-model/hand-state";
import type { Question } from "./question";

export type { RefereeQuestion };

const MOST_TILES_OFFERED = 6; // a row, with the way out beside it

export function askForJoker(says: string, choose: (joker: string) => void): Question {
  async function pick(): Promise<void> {
    const tile = await pickTile(says);
    if (tile) choose(tile);
  }
  return { says, decides: true, answers: <Button onClick={pick}>{t("Pick the joker")}</Button> };
}

/** Words a question whose answer changes one player's tiles or flowers, and gives its buttons. */
export function askAboutHand(asked: RefereeQuestion, editing: Editing): Question {
  const { kind, says, decides, options, dismiss } = asked;
  const { hand, rules, change, open } = editing;
  const leave = () => change(withAnswered(hand, kind));
  const dismissal = dismiss && <Button onClick={leave}>{dismiss}</Button>;

  async function choose({
    hand: text,
    flowers,
  }: RefereeQuestion["options"][number]): Promise<void> {
    let result = flowers === null ? hand : { ...hand, flowers };
    if (text !== null) {
      const { tiles } = await call("referee.parse", { rules: rules.rules, hand: text });
      result = withParsedTiles(result, tiles);
    }
    change(result);
  }

  if (kind === "exposed") {
    const answers = <Button onClick={() => open("exposed")}>{t("No, some were exposed")}</Button>;
    return { says, decides, yes: leave, answers };
  }
  if (kind === "winning_tile") {
    return {
      says: t("Which tile won? Tap it above."),
      decides,
      answers: dismissal,
      onPick: (piece) => piece.role === "hand" && change(withWinningTile(hand, piece)),
    };
  }
  if (kind === "last_tile" && options.length > MOST_TILES_OFFERED) {
    const pick = async () => {
      const tile = await pickTile(t("Which tile won?"), playingSuits(rules));
      if (tile) change(added(hand, tile, "winning"));
    };
    const answers = [
      <Button key="pick" onClick={pick}>
        {t("Pick the tile")}
      </Button>,
      dismissal,
    ];
    return { says: t("One tile short. Did you win on a discard?"), decides, answers };
  }
  const choices = options.map((option, place) => {
    const [tile] = option.tiles;
    if (kind === "last_tile" && tile) {
      return <Tile key={place} name={tile} onPick={() => choose(option)} />;
    }
    const detail = tile && <TileRow tiles={option.tiles} size="tiny" />;
    return (
      <Button key={place} detail={detail} onClick={() => choose(option)}>
        {option.label}
      </Button>
    );
  });
  const addFlowers = <Button onClick={() => open("flowers")}>{t("Add flowers")}</Button>;
  return { says, decides, answers: [choices, kind === "garden" && addFlowers, dismissal] };
}
