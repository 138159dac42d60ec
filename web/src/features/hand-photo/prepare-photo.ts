// Decodes a photo once, for both the small picture that the page shows and the reader.
import { type Decoded, decode, keepDecoded } from "../../lib/decode-photo";
import { collectSoon } from "../../lib/garbage-collection";
import { platform } from "../../lib/platform";

const READER_SIDE = 1900; // LONG_SIDE in companion/vision/pipeline.py
const UPLOAD_SIDE = 2400; // more only slows the Wi-Fi
const PICTURE_SIDE = 1000; // small enough to keep in a draft

export interface Prepared {
  /** The file to send to the reader. */
  photo: Blob;
  /** A small copy, as a data address. Null if the page did not decode it: the reader says why. */
  picture: string | null;
}

function drawScaled(bitmap: ImageBitmap, side: number): HTMLCanvasElement {
  const scale = Math.min(1, side / Math.max(bitmap.width, bitmap.height));
  const canvas = document.createElement("canvas");
  canvas.width = Math.round(bitmap.width * scale) || 1;
  canvas.height = Math.round(bitmap.height * scale) || 1;
  const pen = canvas.getContext("2d");
  if (pen) {
    pen.imageSmoothingQuality = "high";
    pen.fillStyle = "gray"; // behind a transparent picture
    pen.fillRect(0, 0, canvas.width, canvas.height);
    pen.drawImage(bitmap, 0, 0, canvas.width, canvas.height);
  }
  return canvas;
}

function smallPicture(bitmap: ImageBitmap): string {
  const canvas = drawScaled(bitmap, PICTURE_SIDE);
  const picture = canvas.toDataURL("image/jpeg", 0.75);
  canvas.width = 0; // frees it now
  return picture;
}

/** A JPEG that is quick to send to a laptop. */
async function forUpload(original: Blob, { bitmap, width, height }: Decoded): Promise<Blob> {
  if (Math.max(width, height) <= UPLOAD_SIDE && original.type === "image/jpeg") return original;
  const canvas = drawScaled(bitmap, UPLOAD_SIDE);
  const shrunk = await new Promise<Blob | null>((done) => canvas.toBlob(done, "image/jpeg", 0.92));
  canvas.width = 0;
  return shrunk ?? original;
}

/** Makes a photo ready to be read. A phone's own engine is handed the decoded pixels with it. */
export async function prepared(original: Blob): Promise<Prepared> {
  const readsHere = platform.kind === "phone";
  const decoded = await decode(original, readsHere ? READER_SIDE : UPLOAD_SIDE);
  if (!decoded) return { photo: original, picture: null };
  const picture = smallPicture(decoded.bitmap);
  if (readsHere) {
    keepDecoded(original, decoded);
    collectSoon();
    return { photo: original, picture };
  }
  const photo = await forUpload(original, decoded).finally(() => decoded.bitmap.close());
  return { photo, picture };
}
