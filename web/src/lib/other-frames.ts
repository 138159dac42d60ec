// Links a viewfinder's photo to another frame of the same tiles, which may resolve its doubts.

/** Held as pixels, and made into a file only if it is needed: a clear hand never waits for it. */
export interface OtherFrame {
  asPhoto(): Promise<Blob>;
  free(): void;
}

let kept: { photo: Blob; frame: OtherFrame } | undefined;

/** Keeps the frame until `photo` is read, or the next photo is taken. */
export function keepOtherFrame(photo: Blob, frame: OtherFrame): void {
  kept?.frame.free();
  kept = { photo, frame };
}

/** Returns the frame that was kept with this photo, once. The caller must free it. */
export function takeOtherFrame(photo: Blob): OtherFrame | undefined {
  if (kept?.photo !== photo) return undefined;
  const { frame } = kept;
  kept = undefined;
  return frame;
}
