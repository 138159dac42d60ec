// Everything that can be done with one tile of a hand.
import { useAnswer } from "../../api";
import { t } from "../../lib/i18n";
import { isFace, TileKeys, TileRow, tileName } from "../../tiles";
import { Button, Grid, Label, Sheet } from "../../ui";
import {
  asSecret,
  broughtBack,
  concealed,
  facesOf,
  flowerSuits,
  type HandState,
  type HandTile,
  inRole,
  meldAround,
  meldsOf,
  piecesFor,
  playingSuits,
  removed,
  renamed,
  specialSetOf,
  withAnswered,
  withMeld,
  withPiecesChanged,
  withWinningTile,
} from "../hand-model/hand-state";
import { CloseUp } from "../hand-photo/photo-view";
import type { ToolProps } from "./editing";

interface Edit {
  label: string;
  tiles?: string[];
  gives: HandState;
}

function editsOf({ hand, rules }: ToolProps, piece: HandTile): Edit[] {
  const edits: Edit[] = [];
  if (piece.role === "ignored") {
    if (!isFace(piece.tile)) return [];
    return [{ label: t("Bring it back"), gives: broughtBack(hand, piece, rules) }];
  }
  if (piece.role === "hand")
    edits.push({ label: t("Winning tile"), gives: withWinningTile(hand, piece) });
  if (piece.role === "winning") {
    edits.push({ label: t("Not the winning tile"), gives: withWinningTile(hand, null) });
  }
  const meld = meldAround(hand, piece);
  const isKong = meld?.pieces.length === 4 && !specialSetOf(facesOf(meld.pieces), rules);
  if (meld && isKong && isFace(piece.tile)) {
    const label = meld.secret ? rules.words.kong : rules.words.secret;
    edits.push({ label, gives: asSecret(hand, meld.id, !meld.secret) });
  }
  if (meld && isFace(piece.tile)) {
    edits.push({
      label: t("Make it concealed"),
      gives: withAnswered(concealed(hand, meld), "exposed"),
    });
  }
  const pong = meldsOf(hand).find(
    ({ pieces }) => pieces.length === 3 && pieces.every(({ tile }) => tile === piece.tile),
  );
  if (pong && !meld) {
    const gives = withPiecesChanged(hand, [piece], { role: "meld", meld: pong.id });
    edits.push({ label: t("Add it to the pong"), gives });
  }
  return [...edits, { label: t("Remove"), gives: removed(hand, piece) }];
}

function waysToDeclare({ hand, rules }: ToolProps, piece: HandTile, sets: string[][]): Edit[] {
  return sets.flatMap((tiles) => {
    const pieces = piecesFor(hand, tiles, [piece]);
    const special = specialSetOf(tiles, rules);
    if (special) return [{ label: special.name, tiles, gives: withMeld(hand, pieces, true) }];
    const exposed = withAnswered(withMeld(hand, pieces), "exposed");
    if (tiles.length === 3) return [{ label: t("Exposed"), tiles, gives: exposed }];
    return [
      { label: rules.words.kong, tiles, gives: exposed },
      { label: rules.words.secret, tiles, gives: withMeld(hand, pieces, true) },
    ];
  });
}

export function TileSheet(props: ToolProps & { piece: HandTile }) {
  const { hand, rules, piece, change, close } = props;
  // The winning tile is not among these, so exposing a set can never swallow it.
  const free = facesOf(inRole(hand, "hand")).join(" ");
  const around = { rules: rules.rules, hand: free, tile: piece.tile };
  const sets = useAnswer("referee.sets", piece.role === "hand" ? around : null);
  const declarations = waysToDeclare(props, piece, sets.answer?.sets ?? []);

  function apply(next: HandState): void {
    change(next);
    close();
  }
  const become = (tile: string) => apply(renamed(hand, piece, tile, rules));
  const button = ({ label, tiles, gives }: Edit) => (
    <Button
      key={`${label} ${tiles}`}
      detail={tiles && <TileRow tiles={tiles} size="tiny" />}
      onClick={() => apply(gives)}
    >
      {label}
    </Button>
  );
  const runnersUp = piece.runnersUp?.filter((tile) => tile !== piece.tile && isFace(tile)) ?? [];

  // The sets arrive late, so they go on top, where the sheet can grow without moving the rest.
  return (
    <Sheet title={tileName(piece.tile)} onClose={close} class="tile-sheet">
      {declarations.length > 0 && <Grid columns={3}>{declarations.map(button)}</Grid>}
      <div class="beside-photo">
        <CloseUp hand={hand} piece={piece} />
        <Grid columns={2}>{editsOf(props, piece).map(button)}</Grid>
      </div>
      <div class="spread">
        <Label>{t("Change it to")}</Label>
        {piece.doubtful && <TileRow tiles={runnersUp} onPick={become} />}
      </div>
      <TileKeys suits={playingSuits(rules) + flowerSuits(rules)} onPick={become} />
    </Sheet>
  );
}
