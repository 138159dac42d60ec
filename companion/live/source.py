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
    """Drains the camera and keeps only its newest news, so slow reading never falls behind."""

    def __init__(self, source: str) -> None:
        super().__init__(daemon=True)
        self.source = source
        self.latest: Frame | str = ""  # a frame, or why there is none
        self.fresh, self.stopping = threading.Event(), threading.Event()

    def _tell(self, news: Frame | str) -> None:
        self.latest = news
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
            # A stream's address may hold a password, so the message leaves it out.
            state = "was lost" if number else "is missing, or another program is using it"
            self._tell(f"The camera {state}. Check its cable. Trying again…")
            self.stopping.wait(RETRY_SECONDS)


def live_frames(source: str, report: Report, stop: threading.Event) -> Iterator[Frame]:
    """Trouble is reported on the caller's thread, so that no late frame can follow it."""
    grabber, trouble = _Grabber(source), ""
    grabber.start()
    try:
        while not stop.is_set():
            if grabber.fresh.wait(0.2):
                grabber.fresh.clear()
                news = grabber.latest
                if (now := news if isinstance(news, str) else "") != trouble:
                    report(trouble := now)
                if isinstance(news, Frame):
                    yield news
    finally:
        grabber.stopping.set()
        grabber.join(1)


def frames(source: str, report: Report, stop: threading.Event) -> Iterator[Frame]:
    return file_frames(source) if is_file(source) else live_frames(source, report, stop)
