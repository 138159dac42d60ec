"""Watches one area, and publishes a reading only once it is steady and new."""

from collections import deque
from collections.abc import Callable

import numpy as np

from companion.camera.motion import Glance
from companion.camera.voting import is_news, only_lost_tiles, vote
from companion.coroutines import run_sync
from companion.vision.image.boxes import Floats, Image, grown
from companion.vision.pipeline import Detections, Reader
from companion.vision.ports import Photo
from companion.vision.result import PhotoResult

# Seconds.
GLANCE_EVERY, WHEN_CALM = 0.12, 0.3
SETTLE = 0.35
BETWEEN_LOOKS = 0.25
RESTING_HAND = 3.0  # tiles that vanish may only be under a hand, so that is believed slowly
RECHECK = 30.0  # in case a change was too slight to notice
VOTES = 3
COMMOTION = 0.1  # the share of an area in motion at which nothing is read
Interpret = Callable[[Detections], PhotoResult]


class Watcher:
    def __init__(self, reader: Reader, read: Interpret | None = None) -> None:
        self._reader = reader
        self._read = read or (lambda sighting: run_sync(reader.interpret(sighting)))
        self.reading = PhotoResult((), (0, 0))
        self._votes: deque[Detections] = deque(maxlen=VOTES)
        self._previous: Glance | None = None
        self._settled: Glance | None = None  # the picture when the reading was last confirmed
        self._tiles: Floats = np.zeros((0, 4))
        self._glanced = self._quiet_since = self._next_look = self._confirmed = -np.inf

    @property
    def has_settled(self) -> bool:
        """Until it has, an empty `reading` means only that nothing has been read yet."""
        return self._confirmed > -np.inf

    def _disturbed(self, glance: Glance) -> bool:
        """Motion over the tiles. A player fidgeting at the edge must not hold up a reading."""
        if self._previous is None:
            return True
        moving = glance.changed_from(self._previous)
        published = np.array([seen.box for seen in self.reading.tiles]).reshape(-1, 4)
        near = grown(np.vstack([self._tiles, published]), 0.6)
        inside = (moving[:, None] >= near[:, :2]) & (moving[:, None] <= near[:, 2:])
        return bool(len(moving) > COMMOTION * glance.grey.size or inside.all(axis=2).sum() > 3)

    def _unchanged(self, glance: Glance, time: float) -> bool:
        if self._settled is None or time - self._confirmed > RECHECK:
            return False
        return len(glance.changed_from(self._settled)) < 3

    def _confirm(self, glance: Glance, time: float) -> None:
        self._votes.clear()
        self._settled, self._confirmed, self._next_look = glance, time, time + 0.5

    def feed(self, image: Image, time: float) -> PhotoResult | None:
        """Gives a reading when the steady one has changed; an empty one when the tiles are gone."""
        calm = self._settled is not None and not self._votes
        if time - self._glanced < (WHEN_CALM if calm else GLANCE_EVERY):
            return None
        glance = Glance(image)
        disturbed = self._disturbed(glance)
        self._previous, self._glanced = glance, time
        if disturbed:
            self._votes.clear()
            self._settled, self._quiet_since, self._next_look = None, time, time + SETTLE
        if time < self._next_look or (not self._votes and self._unchanged(glance, time)):
            return None
        sighting = run_sync(self._reader.look(Photo.of(image)))
        self._tiles, self._next_look = sighting.tiles.boxes, time + BETWEEN_LOOKS
        if not self._votes and not is_news(self._read(sighting), self.reading):
            self._confirm(glance, time)
            return None
        self._votes.append(sighting)
        voted = vote(list(self._votes)) if len(self._votes) == VOTES else None
        if voted is None:
            return None
        reading = self._read(voted)
        if only_lost_tiles(reading, self.reading) and time - self._quiet_since < RESTING_HAND:
            self._next_look = time + 1
            return None
        self._confirm(glance, time)
        if not is_news(reading, self.reading):
            return None
        self.reading = reading
        return reading
