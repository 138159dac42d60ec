// The sheets that change a hand, one open at a time.

import { t } from "../../lib/i18n";
import { HandView, Tile } from "../../tiles";
import { Button, Label, Sheet, toast } from "../../ui";
import type { Arranged } from "../hand-model/arrange";
import {
  concealed,
  counted,
  inRole,
  meldAround,
  piecesFor,
  withAnswered,
  withMeld,
} from "../hand-model/hand-state";
import { PhotoGroups } from "../hand-photo/photo-groups";
import { WholePhoto } from "../hand-photo/photo-view";
import { type Prepared, readPhoto } from "../hand-photo/read-photo";
import { warningText } from "../hand-photo/warnings";
import type { Editing, Tool, ToolProps } from "./editing";
import { FlowersSheet, withGarden } from "./flowers-sheet";
import { Keypad } from "./keypad";
import { TileSheet } from "./tile-sheet";
import { TypeHand } from "./type-hand";

function PhotoSheet({ hand, rules, change, open, close }: ToolProps) {
  // A row that is left out whole has a button of its own, so only single tiles are listed.
  const countedGroups = counted(hand).map(({ group }) => group);
  const leftOut = inRole(hand, "ignored").filter(
    ({ group }) => group === undefined || countedGroups.includes(group),
  );

  // Its warnings are marked here, so somebody who is done with the photo has dealt with them.
  function finish(): void {
    if (hand.warnings.length > 0 && !hand.unknownSet) change(withAnswered(hand, "warnings"));
    close();
  }
  const done = (
    <Button kind="main" onClick={finish}>
      {t("Done")}
    </Button>
  );
  return (
    <Sheet title={t("Your photo")} onClose={close} footer={done}>
      <WholePhoto hand={hand} onPick={({ id }) => open({ piece: id })} />
      <PhotoGroups hand={hand} rules={rules} change={change} />
      {leftOut.length > 0 && (
        <>
          <Label>{t("Left out. Tap one to bring it back.")}</Label>
          <span class="tile-row">
            {leftOut.map(({ id, tile }) => (
              <Tile key={id} name={tile} onPick={() => open({ piece: id })} />
            ))}
          </span>
        </>
      )}
    </Sheet>
  );
}

function ExposedSheet({ hand, groups, change, close }: ToolProps) {
  const sets = groups.filter(
    ({ tiles, held: how, kind }) =>
      tiles.length === 3 && (how === "exposed" || kind === "chow" || kind === "pong"),
  );

  function flip({ pieces, tiles }: Arranged): void {
    const meld = pieces[0] && meldAround(hand, pieces[0]);
    const own = pieces.filter(({ role }) => role === "hand");
    const free = piecesFor(hand, tiles, own);
    if (meld) change(withAnswered(concealed(hand, meld), "exposed"));
    else if (free.length === tiles.length) change(withAnswered(withMeld(hand, free), "exposed"));
    else toast(t("A set with the winning tile or a joker in it is never exposed."));
  }

  const done = (
    <Button kind="main" onClick={close}>
      {t("Done")}
    </Button>
  );
  const inOrder = sets.sort((one, other) => String(one.tiles).localeCompare(String(other.tiles)));
  return (
    <Sheet title={t("Which sets were exposed?")} onClose={close} footer={done}>
      <p class="muted">{t("Tap each set that was made from a discard before the win.")}</p>
      <div class="set-choices">
        {inOrder.map((group, place) => (
          <Button key={place} pressed={group.held === "exposed"} onClick={() => flip(group)}>
            <HandView groups={[{ ...group, caption: undefined }]} />
          </Button>
        ))}
      </div>
    </Sheet>
  );
}

export function Tools({ tool, editing }: { tool: Tool | null; editing: Editing }) {
  const { hand, rules, camera, change, open } = editing;
  const props = { ...editing, close: () => open(null) };

  async function readGarden(photo: Prepared, cancelled: AbortSignal): Promise<void> {
    const garden = await readPhoto(photo, rules, "garden");
    if (cancelled.aborted) return;
    if (inRole(garden, "flower").length === 0) {
      toast(t("There are no flowers in that photo, so the count stays as it was."));
      return;
    }
    change(withGarden(hand, garden));
    if (garden.warnings.length > 0) toast(garden.warnings.map(warningText).join(" "));
  }

  if (tool === null) return null;
  if (tool === "keypad") return <Keypad {...props} />;
  if (tool === "type") return <TypeHand {...props} />;
  if (tool === "photo") return <PhotoSheet {...props} />;
  if (tool === "exposed") return <ExposedSheet {...props} />;
  if (tool === "flowers") {
    return <FlowersSheet {...props} photograph={() => camera.take(readGarden, "garden")} />;
  }
  const piece = hand.pieces.find(({ id }) => id === tool.piece);
  return piece ? <TileSheet {...props} piece={piece} /> : null;
}
