// The page's one photo decoder. It reads the size from the header first, and then decodes no
// larger than is needed: in full, 12 megapixels take 48 MB.
import { imageMeta } from "image-meta";

// The same as in companion/service/photos/limits.py, which words the refusal.
const LARGEST_FILE = 60_000_000;
const MOST_PIXELS_JPEG = 120_000_000;
const MOST_PIXELS_OTHER = 70_000_000;

const REDUCTIONS = [8, 4, 2]; // what a JPEG's decoder can do as it goes
const FIRST_SIDEWAYS = 5; // EXIF orientations from this one up swap the width and the height
// The models learnt from the numbers in the file, whatever its colour profile.
const AS_STORED = { colorSpaceConversion: "none" } as const;

/** What a file's header says. The width and height are as stored, before any rotation. */
export interface Header {
  width: number;
  height: number;
  isJpeg: boolean;
  isSideways: boolean;
}

/** An upright picture. The width and height are the photo's own; the bitmap may be smaller. */
export interface Decoded {
  bitmap: ImageBitmap;
  width: number;
  height: number;
}

/** Reads a picture's size without decoding it. Undefined if the file is no known picture. */
export function readHeader(data: Uint8Array): Header | undefined {
  try {
    const { width, height, type, orientation = 1 } = imageMeta(data);
    return { width, height, isJpeg: type === "jpg", isSideways: orientation >= FIRST_SIDEWAYS };
  } catch {
    return undefined;
  }
}

/** Whether a JPEG can be reduced while it is decoded, and still come out upright (Chrome 138). */
function canDecodeReduced(): boolean {
  return "ImageDecoder" in self && "rotation" in VideoFrame.prototype;
}

async function decodeReduced(data: Uint8Array<ArrayBuffer>, header: Header, reduction: number) {
  const decoder = new ImageDecoder({
    ...AS_STORED,
    data,
    transfer: [data.buffer],
    type: "image/jpeg",
    desiredWidth: Math.ceil(header.width / reduction),
    desiredHeight: Math.ceil(header.height / reduction),
  });
  try {
    const { image } = await decoder.decode();
    return await createImageBitmap(image, AS_STORED).finally(() => image.close());
  } finally {
    decoder.close();
  }
}

/** The browser shrinks the picture in the same step, so no full-size bitmap is ever kept. */
function decodeAndShrink(file: Blob, header: Header, reduction: number): Promise<ImageBitmap> {
  if (reduction === 1) return createImageBitmap(file, AS_STORED);
  const uprightWidth = header.isSideways ? header.height : header.width;
  return createImageBitmap(file, {
    ...AS_STORED,
    resizeWidth: Math.ceil(uprightWidth / reduction),
    // Halving by the quickest method is already the mean of each four pixels.
    resizeQuality: reduction === 2 ? "low" : "medium",
  });
}

/**
 * Decodes a photo, at least `longSide` long if the photo is. Undefined if it is too large to be
 * let in, or the browser cannot decode it: the service then says why.
 */
export async function decode(file: Blob, longSide: number): Promise<Decoded | undefined> {
  if (file.size > LARGEST_FILE) return undefined;
  const data = new Uint8Array(await file.arrayBuffer());
  const header = readHeader(data);
  if (!header) return undefined;
  const mostPixels = header.isJpeg ? MOST_PIXELS_JPEG : MOST_PIXELS_OTHER;
  if (header.width * header.height > mostPixels) return undefined;

  const long = Math.max(header.width, header.height);
  const short = Math.min(header.width, header.height);
  const reduction = REDUCTIONS.find((each) => long / each >= longSide) ?? 1;
  let bitmap: ImageBitmap | undefined;
  if (header.isJpeg && reduction > 1 && canDecodeReduced()) {
    bitmap = await decodeReduced(data, header, reduction).catch(() => undefined);
  }
  bitmap ??= await decodeAndShrink(file, header, reduction).catch(() => undefined);
  if (!bitmap) return undefined;
  if (bitmap.width > bitmap.height) return { bitmap, width: long, height: short };
  return { bitmap, width: short, height: long };
}

let kept: { file: Blob; decoded: Decoded } | undefined;

/** Keeps a decoded photo for the call that will carry its file, so that it is decoded only once. */
export function keepDecoded(file: Blob, decoded: Decoded): void {
  kept?.decoded.bitmap.close();
  kept = { file, decoded };
}

/** Returns what was kept for this file, once. The caller must close the bitmap. */
export function takeDecoded(file: Blob): Decoded | undefined {
  if (kept?.file !== file) return undefined;
  const { decoded } = kept;
  kept = undefined;
  return decoded;
}
