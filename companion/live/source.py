"""Frames from a device, a video file or a stream, each with its time in seconds."""

import os
import threading
import time
from collections.abc import Callable, Iterator
from itertools import count
from pathlib import Path
from typing import NamedTuple

import cv2

from companion.errors import InputError
from companion.vision.geometry import Image

RETRY_SECONDS = 1.0
_TIMEOUTS = (cv2.CAP_PROP_OPEN_TIMEOUT_MSEC, 5000, cv2.CAP_PROP_READ_TIMEOUT_MSEC, 5000)
Report = Callable[[str], None]  # told of trouble, and given "" when it is over


class Frame(NamedTuple):
    number: int
    time: float
    image: Image


def is_file(source: str) -> bool:
    return not source.isdecimal() and "://" not in source and not source.startswith("/dev/")


def _capture(source: str) -> cv2.VideoCapture:
    os.environ.setdefault("OPENCV_FFMPEG_LOGLEVEL", "-8")  # our own message says it better
    cv2.utils.logging.setLogLevel(cv2.utils.logging.LOG_LEVEL_SILENT)
    if "://" in source:
        return cv2.VideoCapture(source, cv2.CAP_FFMPEG, _TIMEOUTS)
    capture = cv2.VideoCapture(int(source)) if source.isdecimal() else cv2.VideoCapture(source)
    if not is_file(source):  # webcams start at 640 by 480, too few pixels for tiles
        capture.set(cv2.CAP_PROP_FOURCC, cv2.VideoWriter.fourcc(*"MJPG"))
        capture.set(cv2.CAP_PROP_FRAME_WIDTH, 1920)
        capture.set(cv2.CAP_PROP_FRAME_HEIGHT, 1080)
    return capture


def file_frames(source: str) -> Iterator[Frame]:
    """Every frame, on the file's own clock, so the result never depends on the machine's load."""
    if not Path(source).is_file():
        raise InputError(f"There is no video file {source}.")
    capture = _capture(source)
    try:
        rate = capture.get(cv2.CAP_PROP_FPS)
        for number in count():
            read, image = capture.read()
            if not read and not number:
                raise InputError(f"{source} is not a video that can be opened.")
            if not read:
                return
            yield Frame(number, number / (rate if 0 < rate < 1000 else 15), image)
    finally:
        capture.release()


class _Grabber(threading.Thread):
    """Drains the camera and keeps only its newest frame, so slow reading never falls behind."""

    def __init__(self, source: str, report: Report) -> None:
        super().__init__(daemon=True)
        self.source, self.report = source, report
        self.latest: Frame | None = None
        self.fresh, self.stopping = threading.Event(), threading.Event()

    def run(self) -> None:
        numbers, trouble = count(), ""
        while not self.stopping.is_set():
            capture = _capture(self.source)
            while not self.stopping.is_set():
                read, image = capture.read()
                if not read:
                    break
                if trouble:
                    self.report(trouble := "")
                self.latest = Frame(next(numbers), time.monotonic(), image)
                self.fresh.set()
            capture.release()
            if not trouble and not self.stopping.is_set():
                # A stream's address may hold a password, so the message leaves it out.
                state = "was lost" if self.latest else "is missing, or another program is using it"
                self.report(trouble := f"The camera {state}. Check its cable. Trying again…")
            self.stopping.wait(RETRY_SECONDS)


def live_frames(source: str, report: Report, stop: threading.Event) -> Iterator[Frame]:
    grabber = _Grabber(source, report)
    grabber.start()
    try:
        while not stop.is_set():
            if grabber.fresh.wait(0.2) and grabber.latest:
                grabber.fresh.clear()
                yield grabber.latest
    finally:
        grabber.stopping.set()
        grabber.join(1)


def frames(source: str, report: Report, stop: threading.Event) -> Iterator[Frame]:
    return file_frames(source) if is_file(source) else live_frames(source, report, stop)
