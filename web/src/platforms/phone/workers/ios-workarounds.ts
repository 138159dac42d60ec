// The two patches to the worker's globals that iPhones and iPads need. Neither runtime has a
// setting for them.

const PAGE_BYTES = 65_536;
const MOST_MODEL_BYTES = 512 * 2 ** 20;

/**
 * Lets Pyodide recognise an iPad. WebAssembly's garbage collection crashes iOS 18.2 and later
 * 18.x, so the pinned Pyodide does without it on iOS. An iPad calls itself a Mac, and Pyodide tells
 * them apart by `maxTouchPoints`, which only a page has.
 */
export function exposeTouchPoints(maxTouchPoints: number): void {
  Object.defineProperty(navigator, "maxTouchPoints", { value: maxTouchPoints, configurable: true });
}

/**
 * Runs `load` with a cap on shared WebAssembly memory. onnxruntime-web reserves 4 GB of it, even
 * for one thread, and iOS 16 and 17 can refuse that. The models use a small part of the cap.
 */
export async function withCappedMemory<Result>(load: () => Promise<Result>): Promise<Result> {
  const { Memory } = WebAssembly;
  WebAssembly.Memory = class extends Memory {
    constructor(wanted: WebAssembly.MemoryDescriptor) {
      const maximum = Math.min(wanted.maximum ?? 0, MOST_MODEL_BYTES / PAGE_BYTES);
      super(wanted.shared ? { ...wanted, maximum } : wanted);
    }
  };
  try {
    return await load();
  } finally {
    WebAssembly.Memory = Memory;
  }
}
