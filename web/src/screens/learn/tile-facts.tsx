// Shows a tile with its name, and with what it does in the table's game.
import type { ComponentChildren } from "preact";
import { type AnswerOf, useAnswer } from "../../api";
import { rules } from "../../state/rules";
import { Tile, tileName } from "../../tiles";

export type TileFacts = AnswerOf<"referee.tiles">["tiles"];

/** What each tile is at this table. Names need no answer, so nothing waits for it. */
export function useTileFacts(): TileFacts {
  return useAnswer("referee.tiles", { rules: rules.value.rules }).answer?.tiles ?? [];
}

export const noteOn = (tile: string, facts: TileFacts) =>
  facts.find((each) => each.tile === tile)?.note;

interface Props {
  tile: string;
  note?: string | null;
  /** Before the drawn tile, such as the same tile in a photo. */
  beside?: ComponentChildren;
  children?: ComponentChildren;
}

export function NamedTile({ tile, note, beside, children }: Props) {
  return (
    <div class="named-tile">
      {beside}
      <Tile name={tile} size="large" />
      <div>
        <h2>{tileName(tile)}</h2>
        {note && <p class="muted">{note}</p>}
        {children}
      </div>
    </div>
  );
}
