// Moves pictures between the browser's codecs and numpy's arrays of blue, green and red.
import type { Decoded } from "../../../lib/decode-photo";
import type { PythonValue } from "./python";

const BAND = 256; // rows drawn at a time: iOS refuses a large canvas
const JPEG_QUALITY = 0.92;

function canvasOf(width: number, height: number): OffscreenCanvasRenderingContext2D {
  const context = new OffscreenCanvas(width, height).getContext("2d", { willReadFrequently: true });
  if (!context) throw new Error("There is no memory for a canvas.");
  return context;
}

/** A whole pixel at a time, since a photo has millions. Each write's spare byte is overwritten. */
function copyAsBgr(rgba: Uint8ClampedArray, bgr: Uint8Array): void {
  const from = new DataView(rgba.buffer, rgba.byteOffset);
  const to = new DataView(bgr.buffer, bgr.byteOffset);
  const last = rgba.length / 4 - 1;
  for (let pixel = 0; pixel < last; pixel++) {
    to.setUint32(pixel * 3, from.getUint32(pixel * 4) >>> 8, true);
  }
  bgr.set(rgba.slice(last * 4, last * 4 + 3).reverse(), last * 3);
}

export class Picture {
  readonly width: number;
  readonly height: number;
  private readonly bitmap: ImageBitmap;

  constructor({ bitmap, width, height }: Decoded) {
    this.bitmap = bitmap;
    this.width = width;
    this.height = height;
  }

  /** Scales the picture to fill the array. */
  drawInto(pixels: PythonValue): void {
    const view = pixels.getBuffer("u8");
    try {
      const [height = 0, width = 0] = view.shape;
      const canvas = canvasOf(width, BAND);
      // Halving by the quickest method is already the mean of each four pixels.
      canvas.imageSmoothingQuality = this.bitmap.width > 2 * width ? "medium" : "low";
      canvas.fillStyle = "gray"; // behind a transparent picture
      for (let top = 0; top < height; top += BAND) {
        canvas.fillRect(0, 0, width, BAND);
        canvas.drawImage(this.bitmap, 0, -top, width, height);
        const band = canvas.getImageData(0, 0, width, Math.min(BAND, height - top));
        copyAsBgr(band.data, view.data.subarray(top * width * 3));
      }
      canvas.canvas.width = 0; // frees it now
    } finally {
      view.release();
    }
  }

  close(): void {
    this.bitmap.close();
  }
}

export async function toJpeg(pixels: PythonValue): Promise<Uint8Array> {
  const view = pixels.getBuffer("u8");
  const [height = 0, width = 0] = view.shape;
  const image = new ImageData(width, height);
  for (let from = 0, to = 0; from < view.data.length; from += 3, to += 4) {
    image.data.set(view.data.slice(from, from + 3).reverse(), to);
    image.data[to + 3] = 255;
  }
  view.release();
  const canvas = canvasOf(width, height);
  canvas.putImageData(image, 0, 0);
  const file = await canvas.canvas.convertToBlob({ type: "image/jpeg", quality: JPEG_QUALITY });
  return new Uint8Array(await file.arrayBuffer());
}
