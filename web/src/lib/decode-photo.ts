// Decodes a photo no larger than is needed. In full, 12 megapixels are 48 MB and twice as slow.
import { imageDimensionsFromData } from "image-dimensions";

const REDUCTIONS = [8, 4, 2]; // what a JPEG's decoder can do as it goes
// The models learnt from the numbers in the file, whatever its colour profile.
const AS_STORED = { colorSpaceConversion: "none" } as const;

/** Upright. The width and height are the photo's own; the bitmap may be smaller. */
export interface Decoded {
  bitmap: ImageBitmap;
  width: number;
  height: number;
}

/** A browser whose frames have no rotation might leave a photo on its side. */
function canReduce(): boolean {
  return "ImageDecoder" in self && "rotation" in VideoFrame.prototype;
}

async function reduced(file: Blob, longSide: number): Promise<Decoded | undefined> {
  const data = new Uint8Array(await file.arrayBuffer());
  const stored = imageDimensionsFromData(data);
  if (stored?.type !== "jpeg") return undefined;
  const [short, long] = [
    Math.min(stored.width, stored.height),
    Math.max(stored.width, stored.height),
  ];
  const reduction = REDUCTIONS.find((each) => long / each >= longSide);
  if (!reduction) return undefined;
  const decoder = new ImageDecoder({
    ...AS_STORED,
    data,
    transfer: [data.buffer],
    type: "image/jpeg",
    desiredWidth: Math.ceil(stored.width / reduction),
    desiredHeight: Math.ceil(stored.height / reduction),
  });
  try {
    const { image } = await decoder.decode();
    const bitmap = await createImageBitmap(image, AS_STORED).finally(() => image.close());
    if (bitmap.width > bitmap.height) return { bitmap, width: long, height: short };
    return { bitmap, width: short, height: long };
  } finally {
    decoder.close();
  }
}

async function whole(file: Blob): Promise<Decoded> {
  const bitmap = await createImageBitmap(file, AS_STORED);
  return { bitmap, width: bitmap.width, height: bitmap.height };
}

/** At least `longSide` long, if the photo is. Undefined if the browser cannot decode it. */
export async function decode(file: Blob, longSide: number): Promise<Decoded | undefined> {
  const small = canReduce() ? await reduced(file, longSide).catch(() => undefined) : undefined;
  return small ?? whole(file).catch(() => undefined);
}
