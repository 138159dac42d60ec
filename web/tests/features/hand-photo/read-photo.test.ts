import { expect, test, vi } from "vitest";
import type { Description } from "../../../src/api/types.gen";
import { notation } from "../../../src/features/hand-model/hand-state";
import { readPhoto } from "../../../src/features/hand-photo/read-photo";
import { keepOtherFrame } from "../../../src/lib/other-frames";
import { type Outgoing, type Platform, setPlatform } from "../../../src/lib/platform";

const RULES = { game: "filipino" } as Description;

function reading(tile: string, look: string | null = null) {
  return { size: [9, 9], tiles: [{ tile, role: "hand" }], warnings: [], look };
}

/** Reads a viewfinder's photo. A call with no answer here fails. */
async function readWithOtherFrame(answers: Record<string, unknown>) {
  const transport = async ({ name }: Outgoing) => {
    const body = name === "tile_sets.listed" ? { sets: [] } : answers[name];
    return { status: body ? 200 : 500, body };
  };
  setPlatform({ kind: "phone", transport } as Platform);
  const photo = new Blob(["first"]);
  const frame = { asPhoto: vi.fn(async () => new Blob(["second"])), free: vi.fn() };
  keepOtherFrame(photo, frame);
  const hand = await readPhoto({ photo, picture: "first" }, RULES, "hand");
  expect(frame.free).toHaveBeenCalledOnce();
  return [notation(hand), hand.photo?.picture, frame.asPhoto.mock.calls.length];
}

test("a clear hand never waits for the other frame", async () => {
  expect(await readWithOtherFrame({ "photos.read": reading("1m") })).toEqual(["1m", "first", 0]);
});

test("a doubt goes to the other frame, and the picture is that of the frame used", async () => {
  const answers = (is_this_frame: boolean) => ({
    "photos.read": reading("1m", "id"),
    "photos.look_again": { reading: reading("2m"), is_this_frame },
  });
  expect(await readWithOtherFrame(answers(false))).toEqual(["2m", "first", 1]);
  expect(await readWithOtherFrame(answers(true))).toEqual(["2m", undefined, 1]); // no real picture
});

test("if the second look fails, the first reading stands", async () => {
  const answers = { "photos.read": reading("1m", "id") };
  expect(await readWithOtherFrame(answers)).toEqual(["1m", "first", 1]);
});
