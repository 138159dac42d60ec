const ENOUGH_TO_START = 100e6; // bytes

/**
 * Asks for a collection after a photo. A browser waits for some 64 MB of dead buffers, which is
 * three photos' worth. This one is never written to, so it counts towards that but takes no room.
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
