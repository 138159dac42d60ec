"""The camera's own thread: keeps the newest frame, and a steady reading of each marked area."""

import logging
import threading
import time
from collections.abc import Callable

from companion.camera.areas import Mat
from companion.camera.source import RETRY_SECONDS, frames, is_file
from companion.camera.watcher import Interpret, Watcher
from companion.errors import CompanionError
from companion.messages import Message, say
from companion.vision.image.boxes import Image
from companion.vision.pipeline import Reader
from companion.vision.result import PhotoResult

STARTING = say("laptop.camera_starting", "The camera is starting…")
OnReading = Callable[[str, PhotoResult], None]  # an area, and what lies steadily in it
log = logging.getLogger(__name__)


class Camera(threading.Thread):
    def __init__(self, source: str, reader: Reader) -> None:
        super().__init__(daemon=True)
        self._source, self._reader = source, reader
        self._stopping = threading.Event()
        self._watching: tuple[Mat, dict[str, Watcher], OnReading] = Mat({}), {}, lambda *_: None
        self.frame: Image | None = None
        self.trouble: Message | None = STARTING

    @property
    def mat(self) -> Mat:
        return self._watching[0]

    def watch(self, mat: Mat, read: Interpret, on_reading: OnReading) -> None:
        self._watching = mat, {name: Watcher(self._reader, read) for name in mat.areas}, on_reading

    def readings(self) -> dict[str, PhotoResult]:
        """Returns each area's steady reading, or none while the camera is lost."""
        watchers = self._watching[1] if self.frame is not None else {}
        return {name: watcher.reading for name, watcher in watchers.items()}

    def _report(self, trouble: Message | None) -> None:
        if trouble and trouble != self.trouble:
            log.warning("%s", trouble)
        self.trouble = trouble
        if trouble:
            self.frame = None

    def _play(self) -> None:
        start, paced = time.monotonic(), is_file(self._source)
        for frame in frames(self._source, self._report, self._stopping):
            if self._stopping.wait(start + frame.time - time.monotonic() if paced else 0):
                return
            self.frame, self.trouble = frame.image, None
            mat, watchers, on_reading = self._watching
            for name, watcher in watchers.items():
                watcher.feed(mat.view(name, frame.image), frame.time)
                if watcher.has_reading:
                    on_reading(name, watcher.reading)
        self.trouble = say("laptop.video_ended", "The video has ended.")

    def run(self) -> None:
        while not self._stopping.is_set():
            try:
                self._play()
                return
            except CompanionError as error:
                self._report(error.message)
            except Exception:  # whatever a driver does, the ledger and the phones go on
                log.exception("The camera failed.")
                self._report(say("laptop.camera_failed", "The camera failed. Trying again…"))
            self._stopping.wait(RETRY_SECONDS)

    def stop(self) -> None:
        self._stopping.set()
        self.join(5)
