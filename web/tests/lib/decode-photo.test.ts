import { afterEach, expect, test, vi } from "vitest";
import { decode, keepDecoded, takeDecoded } from "../../src/lib/decode-photo";

const twoBytes = (value: number) => [value >> 8, value & 255];
const ascii = (text: string) => [...text].map((letter) => letter.charCodeAt(0));

// Only the headers: nothing past them may be looked at before the size is known.
function png(width: number, height: number): Blob {
  const size = [0, 0, ...twoBytes(width), 0, 0, ...twoBytes(height)];
  const start = [137, ...ascii("PNG\r\n\x1a\n"), 0, 0, 0, 13, ...ascii("IHDR")];
  return new Blob([Uint8Array.from([...start, ...size, 8, 2, 0, 0, 0])]);
}

function jpeg(width: number, height: number, orientation = 1): Blob {
  const entry = [1, 18, 0, 3, 0, 0, 0, 1, 0, orientation, 0, 0];
  const exif = [...ascii("Exif\0\0MM\0*"), 0, 0, 0, 8, 0, 1, ...entry, 0, 0, 0, 0];
  const frame = [255, 192, 0, 17, 8, ...twoBytes(height), ...twoBytes(width), ...Array(10).fill(0)];
  const start = [255, 216, 255, 225, ...twoBytes(exif.length + 2)];
  return new Blob([Uint8Array.from([...start, ...exif, ...frame])]);
}

/** A browser that, like Safari, has no ImageDecoder. */
function safari(width = 4, height = 3) {
  const createImageBitmap = vi.fn(async () => ({ width, height, close: vi.fn() }));
  vi.stubGlobal("createImageBitmap", createImageBitmap);
  return createImageBitmap;
}

afterEach(() => vi.unstubAllGlobals());

test.each([
  ["a PNG of 400 megapixels", png(20_000, 20_000)],
  ["a PNG of 108", png(12_000, 9000)],
  ["a JPEG of 200", jpeg(16_320, 12_240)],
  ["a file whose size cannot be read", new Blob(["not a picture"])],
])("%s is never decoded", async (_, file) => {
  const decoder = safari();
  expect(await decode(file, 1900)).toBeUndefined();
  expect(decoder).not.toHaveBeenCalled();
});

test.each([
  [jpeg(4032, 3024), [2016, 1512], [4032, 3024]],
  [jpeg(4032, 3024, 6), [1512, 2016], [3024, 4032]],
  [jpeg(12_000, 9000), [3000, 2250], [12_000, 9000]],
])("a large photo is decoded once, and small", async (file, [width, height], full) => {
  const decoder = safari(width, height);
  const decoded = await decode(file, 1900);
  expect(decoder.mock.calls).toEqual([[file, expect.objectContaining({ resizeWidth: width })]]);
  expect([decoded?.width, decoded?.height]).toEqual(full);
});

test("decoded pixels go once to their own file's call, and are freed if none comes", async () => {
  safari();
  const [abandoned, file] = [png(40, 30), png(40, 30)];
  const [first, second] = [await decode(abandoned, 99), await decode(file, 99)];
  if (!first || !second) throw new Error("They were not decoded.");
  keepDecoded(abandoned, first);
  keepDecoded(file, second);
  expect(first.bitmap.close).toHaveBeenCalled();
  expect([abandoned, file, file].map(takeDecoded)).toEqual([undefined, second, undefined]);
});
