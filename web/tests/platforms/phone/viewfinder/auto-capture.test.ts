import { expect, test } from "vitest";
import type { PreviewResponse } from "../../../../src/api/types.gen";
import { Shutter } from "../../../../src/platforms/phone/viewfinder/auto-capture";

const boxes: PreviewResponse["boxes"] = Array(17).fill([0, 0, 0.1, 0.1]);
const READY: PreviewResponse = { boxes, hint: "ready", says: "Reading…", advice: null };

/** When the photo is taken, with a preview every 100 ms, and the last words shown. */
function taken(responseAt: (ms: number) => Partial<PreviewResponse>) {
  const shutter = new Shutter("hand");
  let says = "";
  for (let ms = 0; ms < 9000; ms += 100) {
    const preview = shutter.judge({ ...READY, ...responseAt(ms) }, ms);
    says = preview.says;
    if (preview.isTheOne) return [ms, says];
  }
  return [null, says];
}

test("a clear hand is taken once it has been steady for a moment", () => {
  expect(taken(() => ({}))).toEqual([600, "Hold still"]);
  expect(taken((ms) => (ms === 500 ? { hint: "hold_still" } : {}))[0]).toBe(1200);
  expect(taken(() => ({ boxes: boxes.slice(12) }))).toEqual([null, "Fit every tile in"]);
});

test("advice gives time to follow it, but never holds the photo up for good", () => {
  expect(taken(() => ({ advice: "From higher up" }))).toEqual([2500, "From higher up"]);
  const tooLow = { hint: "closer", says: "Closer", advice: "From higher up" } as const;
  expect(taken(() => tooLow)).toEqual([null, "From higher up"]);
  expect(taken((ms) => ({ advice: ms < 1000 ? "Only your tiles" : null }))[0]).toBe(1000);
});
