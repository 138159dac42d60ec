"""Point, and it reads: Chromium's camera plays a video file."""

import random

import cv2
import numpy as np
from playwright.sync_api import expect

from companion.training.synthetic.video_clips import from_above, laid, still
from tests.support import SAMPLE, names_in

HAND = laid([names_in("456m 234678p 4599s . 6s"), names_in("111m")])
SIZE = (1280, 960)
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
    film(video, still(from_above(HAND, 34, SIZE), 0.3))
    camera = ("--use-fake-device-for-media-stream", f"--use-file-for-fake-video-capture={video}")
    device.switch_on(*camera, permissions=["camera"]).context.add_init_script(WATCH_THE_PHONE)
    phone = device.install()
    assert phone.page.evaluate("[askedToPersist, locks.length]") == [True, 0]
    phone.start_night()
    phone.tap("Check")
    phone.tap("Take a photo")
    phone.see("Closer")
    phone.inspect("viewfinder-closer")
    phone.tap("Close")

    near = from_above(HAND, 72, SIZE)
    film(video, waved_about(near))
    phone.tap("Take a photo")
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
    phone.tap("Take a photo")
    phone.see("Was this set made from a discard?")
    phone.tap("Yes. {next}", next="Who pays?")
    phone.tap("Ben", within="Who won?")
    phone.tap("Lola", within="Who threw it?")
    phone.tap(phone.main_button)
    phone.see("Ben +$4")
    assert phone.page.evaluate("streams.map((stream) => stream.active)") == [False] * 3

    # The screen stays on at the table, also after the browser has let go, and not at Home.
    phone.page.evaluate("locks[0].release()")
    phone.tap("More")
    assert phone.page.evaluate("locks.map((lock) => lock.released)") == [True, False]
    phone.tap("Home", scroll=True)
    phone.until("locks.every((lock) => lock.released)")


def test_a_refused_camera_leaves_the_file_picker(device):
    phone = device.switch_on(
        "--use-fake-device-for-media-stream", "--deny-permission-prompts"
    ).open()
    phone.tap("Check a hand")
    phone.tap("Take a photo")
    phone.see("The camera is not allowed here")
    phone.inspect("no-camera")
    phone.photo("Take a photo", SAMPLE)
    phone.see("Was this set made from a discard?")
    phone.photo("Retake", SAMPLE)  # straight to the picker, from now on
    phone.see("Was this set made from a discard?")
