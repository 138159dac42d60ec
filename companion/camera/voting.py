"""Follows tiles from frame to frame, and lets the frames vote on each."""

from collections import Counter

import numpy as np

from companion.vision.detect.candidates import Candidates
from companion.vision.image.boxes import Floats, centres, overlaps, sizes
from companion.vision.pipeline import Detections
from companion.vision.result import PhotoResult


def _steadied(boxes: Floats, onto: Floats) -> Floats:
    """Takes out the shift that all the boxes share: the camera shook, the tiles did not."""
    offsets = centres(onto)[None] - centres(boxes)[:, None]
    nearest = offsets[np.arange(len(boxes)), np.linalg.norm(offsets, axis=2).argmin(axis=1)]
    return np.asarray(boxes + np.tile(np.median(nearest, axis=0), 2))


def vote(sightings: list[Detections]) -> Detections | None:
    """The tiles that most frames saw, with their scores averaged. None while frames disagree."""
    latest = sightings[-1]
    counts = [len(sighting.tiles.boxes) for sighting in sightings]
    if min(counts) == 0:
        return latest if max(counts) == 0 else None
    tracks: list[list[tuple[Candidates, int]]] = []
    places = np.zeros((0, 4))
    for sighting in reversed(sightings):
        boxes = _steadied(sighting.tiles.boxes, latest.tiles.boxes)
        fits = overlaps(boxes, places)
        for index, box in enumerate(boxes):
            if fits[index].max(initial=0) > 0.5:
                tracks[fits[index].argmax()].append((sighting.tiles, index))
            else:
                tracks.append([(sighting.tiles, index)])
                places = np.vstack([places, box])
    if np.mean([len(track) >= len(sightings) for track in tracks]) < 0.8:
        return None
    kept = np.array([2 * len(track) > len(sightings) for track in tracks])

    def mean(field: str) -> Floats:
        return np.array(
            [np.mean([getattr(t, field)[i] for t, i in track], axis=0) for track in tracks]
        )

    voted = ("scores", "embeddings", "numerals", "colours", "tones", "evidence")
    tiles = Candidates(places, *map(mean, voted))
    return Detections(latest.photo, tiles.only(kept), places[~kept])


def _names(reading: PhotoResult, sure: bool) -> Counter[str]:
    """Flowers' numbers waver, so any flower is the same flower here."""
    tiles = (seen for seen in reading.own if not (sure and seen.flagged))
    return Counter("flower" if seen.tile.endswith("f") else seen.tile for seen in tiles)


def only_lost_tiles(new: PhotoResult, old: PhotoResult) -> bool:
    return len(new.own) < len(old.own) and _names(new, True) <= _names(old, False)


def is_news(new: PhotoResult, old: PhotoResult) -> bool:
    """A doubtful tile that wavers is no news, and nor is a role that wavers while nothing moves."""
    if not (_names(new, True) <= _names(old, False) and _names(old, True) <= _names(new, False)):
        return True
    if new.hand == old.hand or not (new.own and old.own):
        return False
    now, before = (np.array([seen.box for seen in r.own if not seen.flagged]) for r in (new, old))
    everything = np.array([seen.box for seen in old.own])
    if not (len(now) and len(before)):
        return False
    offsets = centres(_steadied(now, everything))[:, None] - centres(everything)[None]
    return bool((np.linalg.norm(offsets, axis=2).min(axis=1) > 0.5 * sizes(now)).any())
