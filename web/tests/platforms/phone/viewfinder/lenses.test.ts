import { beforeEach, expect, test, vi } from "vitest";
import { remember } from "../../../../src/lib/local-storage";
import {
  chooseNextLens,
  closeCamera,
  openCamera,
} from "../../../../src/platforms/phone/viewfinder/lenses";

// In the order that a Samsung lists them. Asked for any back camera, it gives the ultra-wide.
const SAMSUNG = ["camera2 1, facing front", "camera2 2, facing back", "camera2 0, facing back"];
const IPHONE = ["Front Camera", "Back Camera", "Back Ultra Wide Camera"];

/** A phone that hides its lenses until one was allowed, and runs only one at a time. */
function phoneWith(labels: string[], { visit = "a", broken = "", refuses = false } = {}) {
  const opened: string[] = [];
  let isAllowed = false;
  let isBusy = false;
  const mediaDevices = {
    enumerateDevices: async () =>
      labels.map((label) => ({
        kind: "videoinput",
        deviceId: isAllowed ? visit + label : "",
        label: isAllowed ? label : "",
      })),
    async getUserMedia({ video }: { video: { deviceId?: { exact: string } } }) {
      const label = video.deviceId?.exact.slice(visit.length) ?? labels[1] ?? "";
      opened.push(label);
      if (refuses) throw new DOMException("", "NotAllowedError");
      if (isBusy || label === broken) throw new DOMException("", "NotReadableError");
      isAllowed = isBusy = true;
      const track = {
        label,
        getSettings: () => ({ deviceId: visit + label }),
        stop: () => {
          isBusy = false;
        },
      };
      return { getTracks: () => [track], getVideoTracks: () => [track] };
    },
  };
  vi.stubGlobal("navigator", { mediaDevices });
  return opened;
}

async function lensOpened(andSwitch = false): Promise<string | undefined> {
  const camera = await openCamera();
  if (andSwitch) chooseNextLens(camera);
  closeCamera(camera.stream);
  return camera.stream.getVideoTracks()[0]?.label;
}

beforeEach(() => remember("camera-lens", null));

test("Android's main lens is used, and from the second time at the first try", async () => {
  const opened = phoneWith(SAMSUNG);
  expect(await lensOpened()).toBe("camera2 0, facing back");
  opened.length = 0;
  await lensOpened();
  expect(opened).toEqual(["camera2 0, facing back"]);
});

test("switching goes round the back lenses only", async () => {
  phoneWith(SAMSUNG);
  const seen = [await lensOpened(true), await lensOpened(true), await lensOpened()];
  expect(seen.map((label) => label?.[8])).toEqual(["0", "2", "0"]);
});

test("an iPhone keeps its own choice, and the player's though the ids change", async () => {
  const opened = phoneWith(IPHONE);
  expect([await lensOpened(true), opened.length]).toEqual(["Back Camera", 1]);
  phoneWith(IPHONE, { visit: "b" });
  expect(await lensOpened()).toBe("Back Ultra Wide Camera");
});

test("a lens that will not start is passed over", async () => {
  phoneWith([...SAMSUNG, "camera2 4, facing back"], { broken: "camera2 4, facing back" });
  const seen = [];
  for (let turn = 0; turn < 4; turn++) seen.push((await lensOpened(true))?.[8]);
  expect(seen).toEqual(["0", "2", "2", "0"]);
});

test("a player who refuses is asked only once", async () => {
  const opened = phoneWith(SAMSUNG, { refuses: true });
  await expect(openCamera()).rejects.toMatchObject({ name: "NotAllowedError" });
  expect(opened).toHaveLength(1);
});
