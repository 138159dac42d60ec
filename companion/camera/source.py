"""Reads frames from a device, a video file or a stream, each with its time in seconds."""

import os
import sys
import threading
import time
from collections.abc import Callable, Iterator
from itertools import count
from pathlib import Path
from typing import NamedTuple

import cv2

from companion.errors import InputError
from companion.messages import Message, joined, say
from companion.vision.image.boxes import Image

RETRY_SECONDS = 1.0
_SILENT = 0
_TIMEOUTS = (cv2.CAP_PROP_OPEN_TIMEOUT_MSEC, 5000, cv2.CAP_PROP_READ_TIMEOUT_MSEC, 5000)
_CAMERA_PERMISSIONS = {
    "darwin": "System Settings > Privacy & Security > Camera",
    "win32": "Settings > Privacy & security > Camera",
}
Report = Callable[[Message | None], None]  # told of trouble, and given None when it is over


class Frame(NamedTuple):
    number: int
    time: float
    image: Image


def is_file(source: str) -> bool:
    return not source.isdecimal() and "://" not in source and not source.startswith("/dev/")


def _capture(source: str) -> cv2.VideoCapture:
    os.environ.setdefault("OPENCV_FFMPEG_LOGLEVEL", "-8")  # our own message says it better
    # OpenCV moved this function between the versions that we allow.
    getattr(cv2.utils, "logging", cv2).setLogLevel(_SILENT)
    if "://" in source:
        return cv2.VideoCapture(source, cv2.CAP_FFMPEG, _TIMEOUTS)
    capture = cv2.VideoCapture(int(source)) if source.isdecimal() else cv2.VideoCapture(source)
    if not is_file(source):  # webcams start at 640 by 480, too few pixels for tiles
        capture.set(cv2.CAP_PROP_FOURCC, cv2.VideoWriter.fourcc(*"MJPG"))
        capture.set(cv2.CAP_PROP_FRAME_WIDTH, 1920)
        capture.set(cv2.CAP_PROP_FRAME_HEIGHT, 1080)
    return capture


def file_frames(source: str) -> Iterator[Frame]:
    """Yields every frame, timed by the file's own clock so that load cannot change the result."""
    if not Path(source).is_file():
        raise InputError(say("laptop.no_video", "There is no video file {file}.", file=source))
    capture = _capture(source)
    try:
        rate = capture.get(cv2.CAP_PROP_FPS)
        for number in count():
            read, image = capture.read()
            if not read and not number:
                raise InputError(
                    say(
                        "laptop.not_a_video",
                        "{file} is not a video that can be opened.",
                        file=source,
                    )
                )
            if not read:
                return
            yield Frame(number, number / (rate if 0 < rate < 1000 else 15), image)
    finally:
        capture.release()


def ask_permission(source: str) -> None:
    """Makes macOS ask for the camera's permission, which it can do only on the main thread.

    It does not wait for the answer: the camera's own thread keeps trying.
    """
    on_main_thread = threading.current_thread() is threading.main_thread()
    if sys.platform == "darwin" and source.isdecimal() and on_main_thread:
        _capture(source).release()


def _trouble_with(source: str, has_worked: bool) -> Message:
    """Says why no frame came. It never names the source, whose address may hold a password."""
    if "://" in source and has_worked:
        return say("laptop.stream_lost", "The camera was lost. Check its power and its Wi-Fi.")
    if "://" in source:
        return say("laptop.stream_missing", "The camera is missing. Check its address.")
    if has_worked:
        return say("laptop.camera_lost", "The camera was lost. Check its cable.")
    # OpenCV fails in the same way whether a camera is refused or absent.
    if sys.platform in _CAMERA_PERMISSIONS:
        return say(
            "laptop.camera_not_allowed",
            "The camera did not open. Allow it for the terminal in {settings}, and start the "
            "companion again. If it is allowed, it is missing or another program is using it.",
            settings=_CAMERA_PERMISSIONS[sys.platform],
        )
    return say(
        "laptop.camera_missing",
        "The camera is missing, or another program is using it. Check its cable.",
    )


class _Grabber(threading.Thread):
    """Drains the camera and keeps only its newest frame, so slow reading never falls behind."""

    def __init__(self, source: str) -> None:
        super().__init__(daemon=True)
        self.source = source
        self.latest: Frame | Message | None = None  # a frame, or why there is none
        self.fresh, self.stopping = threading.Event(), threading.Event()

    def _tell(self, latest: Frame | Message) -> None:
        self.latest = latest
        self.fresh.set()

    def run(self) -> None:
        number = 0
        while not self.stopping.is_set():
            capture = _capture(self.source)
            while not self.stopping.is_set():
                read, image = capture.read()
                if not read:
                    break
                self._tell(Frame(number, time.monotonic(), image))
                number += 1
            capture.release()
            trouble = _trouble_with(self.source, has_worked=number > 0)
            self._tell(joined([trouble, say("laptop.trying_again", "Trying again…")]))
            self.stopping.wait(RETRY_SECONDS)


def live_frames(source: str, report: Report, stop: threading.Event) -> Iterator[Frame]:
    """Yields a camera's newest frames, and reports its faults.

    Both happen on the caller's thread, so that no late frame can follow a fault.
    """
    ask_permission(source)
    grabber = _Grabber(source)
    trouble = None
    grabber.start()
    try:
        while not stop.is_set():
            if grabber.fresh.wait(0.2):
                grabber.fresh.clear()
                latest = grabber.latest
                trouble_now = latest if isinstance(latest, Message) else None
                if trouble_now != trouble:
                    trouble = trouble_now
                    report(trouble)
                if isinstance(latest, Frame):
                    yield latest
    finally:
        grabber.stopping.set()
        grabber.join(1)


def frames(source: str, report: Report, stop: threading.Event) -> Iterator[Frame]:
    return file_frames(source) if is_file(source) else live_frames(source, report, stop)
