import { afterEach, expect, test, vi } from "vitest";
import { timeOutWithoutFrames } from "../../../../src/platforms/phone/viewfinder/frames";

afterEach(() => {
  vi.useRealTimers();
  vi.restoreAllMocks();
});

/** The second at which it times out, for a video that plays from second `from` to second `to`. */
function timesOutAt(from: number, to: number): number | undefined {
  vi.useFakeTimers();
  const video = { HAVE_CURRENT_DATA: 2, readyState: 0, videoWidth: 0, currentTime: 0 };
  const onTimeout = vi.fn();
  timeOutWithoutFrames(video as HTMLVideoElement, new AbortController().signal, onTimeout);
  for (let second = 1; second <= 60; second++) {
    if (second >= from && second <= to) {
      Object.assign(video, { readyState: 4, videoWidth: 640, currentTime: second });
    }
    vi.advanceTimersByTime(1000);
    if (onTimeout.mock.calls.length > 0) return second;
  }
  return undefined;
}

test("a stream that never starts, or that freezes, times out", () => {
  expect(timesOutAt(99, 99)).toBe(6);
  expect(timesOutAt(1, 20)).toBe(26);
});

test("a slow start does not, and nor does time in a pocket", () => {
  expect(timesOutAt(4, 99)).toBeUndefined();
  vi.spyOn(document, "hidden", "get").mockReturnValue(true);
  expect(timesOutAt(99, 99)).toBeUndefined();
});
