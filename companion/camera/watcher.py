"""Watches one area, and publishes a reading only once it is steady and new."""

from collections import deque
from collections.abc import Callable

import numpy as np

from companion.camera.motion import Thumbnail
from companion.camera.voting import has_changed, only_lost_tiles, vote
from companion.coroutines import run_sync
from companion.vision.image.boxes import Floats, Image, grown
from companion.vision.pipeline import Detections, Reader
from companion.vision.ports import Photo
from companion.vision.result import PhotoResult

# Seconds.
COMPARE_EVERY, WHEN_CALM = 0.12, 0.3  # between two checks for motion
STILLNESS = 0.35  # before the tiles are read
BETWEEN_LOOKS = 0.25
RESTING_HAND = 3.0  # tiles that vanish may only be under a hand, so that is believed slowly
RECHECK = 30.0  # in case a change was too slight to notice
VOTES = 3
MOST_MOTION = 0.1  # the share of an area in motion at which nothing is read
Interpret = Callable[[Detections], PhotoResult]


class Watcher:
    """Reads one area once it is still, and lets several frames vote on what changed."""

    def __init__(self, reader: Reader, read: Interpret | None = None) -> None:
        self._reader = reader
        self._read = read or (lambda detections: run_sync(reader.interpret(detections)))
        self.reading = PhotoResult((), (0, 0))
        self._votes: deque[Detections] = deque(maxlen=VOTES)
        self._previous: Thumbnail | None = None
        self._confirmed_picture: Thumbnail | None = None
        self._tiles: Floats = np.zeros((0, 4))
        self._compared = self._quiet_since = self._next_look = self._confirmed_at = -np.inf

    @property
    def has_reading(self) -> bool:
        """Whether any reading is confirmed yet. Until then an empty `reading` means nothing."""
        return self._confirmed_at > -np.inf

    def _disturbed(self, thumbnail: Thumbnail) -> bool:
        """Whether anything moves over the tiles. Fidgeting at the area's edge does not count."""
        if self._previous is None:
            return True
        moving = thumbnail.changed_from(self._previous)
        published = np.array([tile.box for tile in self.reading.tiles]).reshape(-1, 4)
        near = grown(np.vstack([self._tiles, published]), 0.6)
        inside = (moving[:, None] >= near[:, :2]) & (moving[:, None] <= near[:, 2:])
        return bool(len(moving) > MOST_MOTION * thumbnail.grey.size or inside.all(axis=2).sum() > 3)

    def _unchanged(self, thumbnail: Thumbnail, time: float) -> bool:
        if self._confirmed_picture is None or time - self._confirmed_at > RECHECK:
            return False
        return len(thumbnail.changed_from(self._confirmed_picture)) < 3

    def _confirm(self, thumbnail: Thumbnail, time: float) -> None:
        self._votes.clear()
        self._confirmed_picture, self._confirmed_at, self._next_look = thumbnail, time, time + 0.5

    def feed(self, image: Image, time: float) -> PhotoResult | None:
        """Takes a frame. Returns the steady reading if it has changed, empty if the tiles left."""
        calm = self._confirmed_picture is not None and not self._votes
        if time - self._compared < (WHEN_CALM if calm else COMPARE_EVERY):
            return None
        thumbnail = Thumbnail(image)
        disturbed = self._disturbed(thumbnail)
        self._previous, self._compared = thumbnail, time
        if disturbed:
            self._votes.clear()
            self._confirmed_picture = None
            self._quiet_since, self._next_look = time, time + STILLNESS
        if time < self._next_look or (not self._votes and self._unchanged(thumbnail, time)):
            return None
        detections = run_sync(self._reader.look(Photo.of(image)))
        self._tiles, self._next_look = detections.tiles.boxes, time + BETWEEN_LOOKS
        if not self._votes and not has_changed(self._read(detections), self.reading):
            self._confirm(thumbnail, time)
            return None
        self._votes.append(detections)
        voted = vote(list(self._votes)) if len(self._votes) == VOTES else None
        if voted is None:
            return None
        reading = self._read(voted)
        if only_lost_tiles(reading, self.reading) and time - self._quiet_since < RESTING_HAND:
            self._next_look = time + 1
            return None
        self._confirm(thumbnail, time)
        if not has_changed(reading, self.reading):
            return None
        self.reading = reading
        return reading
