"""Follows tiles from frame to frame, and lets the frames vote on each."""

from collections import Counter
from dataclasses import replace

import numpy as np

from companion.vision.detect.candidates import Candidates
from companion.vision.image.boxes import Floats, centres, overlaps, sizes
from companion.vision.pipeline import Detections
from companion.vision.result import PhotoResult


def _steadied(boxes: Floats, onto: Floats) -> Floats:
    """Removes the shift that all the boxes share, which is the camera's shake."""
    offsets = centres(onto)[None] - centres(boxes)[:, None]
    nearest = offsets[np.arange(len(boxes)), np.linalg.norm(offsets, axis=2).argmin(axis=1)]
    return np.asarray(boxes + np.tile(np.median(nearest, axis=0), 2))


def vote(frames: list[Detections]) -> Detections | None:
    """Returns the tiles that most frames saw, with scores averaged. None while frames disagree."""
    latest = frames[-1]
    counts = [len(frame.tiles.boxes) for frame in frames]
    if min(counts) == 0:
        return latest if max(counts) == 0 else None
    tracks: list[list[tuple[Candidates, int]]] = []
    places = np.zeros((0, 4))
    for frame in reversed(frames):
        boxes = _steadied(frame.tiles.boxes, latest.tiles.boxes)
        fits = overlaps(boxes, places)
        for index, box in enumerate(boxes):
            if fits[index].max(initial=0) > 0.5:
                tracks[fits[index].argmax()].append((frame.tiles, index))
            else:
                tracks.append([(frame.tiles, index)])
                places = np.vstack([places, box])
    if np.mean([len(track) >= len(frames) for track in tracks]) < 0.8:
        return None
    kept = np.array([2 * len(track) > len(frames) for track in tracks])

    def voted(field: str) -> Floats:
        values = [[getattr(tiles, field)[index] for tiles, index in track] for track in tracks]
        if field == "corners":  # two frames may start from different corners, so none is averaged
            return np.array([of_a_tile[0] for of_a_tile in values])
        return np.array([np.mean(of_a_tile, axis=0) for of_a_tile in values])

    tiles = replace(Candidates(*map(voted, vars(latest.tiles))), boxes=places)
    return replace(latest, tiles=tiles.only(kept), maybes=places[~kept])


def _names(reading: PhotoResult, sure: bool) -> Counter[str]:
    """Counts the player's tiles by name. All flowers are one name, since their numbers waver."""
    tiles = (tile for tile in reading.own if not (sure and tile.flagged))
    return Counter("flower" if tile.tile.endswith("f") else tile.tile for tile in tiles)


def only_lost_tiles(new: PhotoResult, old: PhotoResult) -> bool:
    return len(new.own) < len(old.own) and _names(new, True) <= _names(old, False)


def has_changed(new: PhotoResult, old: PhotoResult) -> bool:
    """Whether the tiles have changed, ignoring a doubtful name or a role that only wavers."""
    if not (_names(new, True) <= _names(old, False) and _names(old, True) <= _names(new, False)):
        return True
    if new.hand == old.hand or not (new.own and old.own):
        return False
    now, before = (np.array([tile.box for tile in r.own if not tile.flagged]) for r in (new, old))
    everything = np.array([tile.box for tile in old.own])
    if not (len(now) and len(before)):
        return False
    offsets = centres(_steadied(now, everything))[:, None] - centres(everything)[None]
    return bool((np.linalg.norm(offsets, axis=2).min(axis=1) > 0.5 * sizes(now)).any())
