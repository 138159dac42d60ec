"""Point, and it reads: Chromium's camera plays a video file."""

import random

import cv2
import numpy as np
from playwright.sync_api import expect

from companion.training.synthetic.video_clips import from_above, laid, still
from tests.support import NAMES, names_in
from tests.web.hands import photo_of

HAND = laid([names_in("456m 234678p 4599s . 6s"), names_in("111m")])
SIZE = (1280, 960)
ONE_TILE = photo_of("5p")
FAKE_CAMERA = "--use-fake-device-for-media-stream"
ALLOWED = "--use-fake-ui-for-media-stream"  # the headless shell has no other way to answer
# Names Chromium's three cameras as a Samsung does, and gives the ultra-wide unless another is
# named. With `sendsNoFrames`, a stream opens and never plays, as in a Home Screen app on iOS.
A_SAMSUNG = """
  const LABELS = ["camera2 1, facing front", "camera2 2, facing back", "camera2 0, facing back"];
  const devices = navigator.mediaDevices ?? {};
  const [list, open] = [devices.enumerateDevices, devices.getUserMedia];
  devices.enumerateDevices = async () =>
    (await list.call(devices))
      .filter(({ kind }) => kind === "videoinput")
      .map(({ kind, deviceId }, place) => ({ kind, deviceId, label: LABELS[place] }));
  devices.getUserMedia = async ({ video }) => {
    const all = await devices.enumerateDevices();
    const lens = all.find(({ deviceId }) => deviceId === video.deviceId?.exact) ?? all[1];
    const stream = window.sendsNoFrames
      ? new MediaStream([new MediaStreamTrackGenerator({ kind: "video" })])
      : await open.call(devices, { video: { deviceId: { exact: lens.deviceId } } });
    return (window.inUse = Object.assign(stream, { lens: lens.label }));
  };
"""
WATCH_THE_PHONE = """
  window.streams = [];
  const open = navigator.mediaDevices.getUserMedia.bind(navigator.mediaDevices);
  navigator.mediaDevices.getUserMedia = async (wanted) => {
    streams.push(await open(wanted));
    return streams.at(-1);
  };
  window.locks = [];
  navigator.wakeLock.request = async () => {
    const lock = { released: false, release: async () => { lock.released = true; } };
    locks.push(lock);
    return lock;
  };
  navigator.storage.persist = async () => (window.askedToPersist = true);
"""


def film(file, frames):
    file.write_bytes(b"".join(cv2.imencode(".jpg", frame)[1].tobytes() for frame in frames))


def waved_about(image):
    chance = random.Random(0)
    for _ in range(90):
        shift = np.array([[1, 0, chance.uniform(-30, 30)], [0, 1, chance.uniform(-300, 300)]])
        yield cv2.warpAffine(image, shift, SIZE, borderMode=cv2.BORDER_REPLICATE)


def test_it_says_what_to_do_and_reads_once_the_hand_is_steady(device, tmp_path):
    video = tmp_path / "camera.mjpeg"
    film(video, still(from_above(HAND, 30, SIZE), 0.3))
    camera = (FAKE_CAMERA, ALLOWED, f"--use-file-for-fake-video-capture={video}")
    device.switch_on(*camera, permissions=["camera"]).context.add_init_script(WATCH_THE_PHONE)
    phone = device.install()
    assert phone.page.evaluate("[askedToPersist, locks.length]") == [True, 0]
    token = phone.ask("tables.start", id="1", players=NAMES, rules="handbook")["token"]
    phone.page.evaluate("address => { location.hash = address }", f"#/t/{token}")
    phone.tap("Photo")
    phone.see("Closer")
    phone.inspect("viewfinder-closer")
    phone.tap("Close")

    near = from_above(HAND, 72, SIZE)
    film(video, waved_about(near))
    phone.tap("Photo")
    outlines = phone.page.locator(".viewfinder rect")
    for _ in range(5):
        phone.see("Hold still")
        expect(outlines.first).not_to_have_attribute("y", outlines.first.get_attribute("y"))
    expect(outlines).to_have_count(17)
    phone.inspect("viewfinder")
    phone.page.set_viewport_size({"width": 640, "height": 360})
    phone.inspect("viewfinder-sideways", may_scroll=True)  # the page behind it does
    phone.page.set_viewport_size({"width": 360, "height": 640})
    phone.tap("Close")

    film(video, still(near, 1))
    phone.tap("Photo")
    phone.see("Who won?")
    phone.tap("Ben", within="Who won?")
    phone.tap("Lola", within="Who threw it?")
    phone.tap("Ben collects")
    phone.see("Ben +$4")
    assert phone.page.evaluate("streams.map((stream) => stream.active)") == [False] * 3

    # The screen stays on at the table, also after the browser has let go, and not at Home.
    phone.page.evaluate("locks[0].release()")
    phone.tap("More")
    assert phone.page.evaluate("locks.map((lock) => lock.released)") == [True, False]
    phone.tap("Settings", scroll=True)
    phone.tap("Home", scroll=True)
    phone.until("locks.every((lock) => lock.released)")


def test_a_refused_camera_leaves_the_file_picker(device):
    phone = device.switch_on(FAKE_CAMERA, f"{ALLOWED}=deny").open("#/learn-tile")
    phone.tap("Take a photo")
    phone.see("The camera is not allowed here")
    phone.inspect("no-camera")
    phone.photo("Choose a photo", ONE_TILE)
    phone.see("5 Balls")
    phone.photo("Another tile", photo_of("3s"))  # straight to the picker, from now on
    phone.see("3 Sticks")


def test_lenses_a_stream_with_no_frames_and_the_camera_app(device):
    device.switch_on(
        f"{FAKE_CAMERA}=device-count=3", ALLOWED, language="fil", dark=True, permissions=["camera"]
    )
    device.context.add_init_script(A_SAMSUNG)
    phone = device.open("#/learn-tile")

    def see_lens(label):
        phone.until(f"window.inUse?.active && inUse.lens === 'camera2 {label}, facing back'")

    phone.tap("Take a photo")
    see_lens(0)
    expect(phone.button("Take it now")).to_be_enabled()
    phone.inspect("viewfinder-lenses")
    phone.tap("Other lens")
    see_lens(2)
    phone.page.goto("about:blank")
    phone.page.goto(f"{device.host.url}#/learn-tile")
    phone.tap("Take a photo")
    see_lens(2)
    phone.tap("Close")

    phone.page.evaluate("window.sendsNoFrames = true")
    phone.tap("Take a photo")
    expect(phone.button("Take it now")).to_be_disabled()
    phone.see("The camera sends no picture. An ordinary photo will do.")
    phone.inspect("no-frames")
    assert not phone.page.evaluate("inUse.active")
    phone.photo("Use my camera app", ONE_TILE)
    phone.see("Another tile")

    phone.page.reload()
    with phone.page.expect_file_chooser() as camera_app:
        phone.tap("Take a photo")
    assert camera_app.value.element.get_attribute("capture") == "environment"
    camera_app.value.element.dispatch_event("cancel")
    phone.tap("Use live view")
    phone.tap("Take a photo")
    see_lens(0)
