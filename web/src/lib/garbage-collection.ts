// Prompts the browser to free a photo's buffers.
const ENOUGH_TO_START = 100e6; // bytes

/**
 * Triggers a garbage collection. A browser waits for some 64 MB of dead buffers, which is
 * three photos' worth. This buffer is never written to, so it counts but takes no memory.
 */
export function collectSoon(): void {
  setTimeout(() => {
    try {
      return new ArrayBuffer(ENOUGH_TO_START);
    } catch {
      return null; // a browser that is so short of room has just collected
    }
  });
}

/** Frees a large buffer now, though something may still refer to it. It is then empty. */
export function free({ buffer }: Uint8Array<ArrayBuffer>): void {
  if (buffer.byteLength > 0) structuredClone(buffer, { transfer: [buffer] });
}
