"""Runs the last round's models on training scenes, to complete labels and find mistakes."""

from dataclasses import replace
from functools import cache
from pathlib import Path

import numpy as np

from companion.coroutines import run_sync
from companion.laptop.imaging.models import open_ports
from companion.training.synthetic.scenes import Scene
from companion.vision.classify.classifier import chances, classify, flat_faces
from companion.vision.detect.find_boxes import TILE_SIZE, WORTH_A_LOOK, Found, find, look
from companion.vision.image.boxes import Floats, Image, frame_of, overlaps
from companion.vision.image.corners import boxes_around, face_sizes

SAME_TILE = 0.55  # the overlap of two boxes
MOST_FALSE_FINDS = 4
_ports = cache(open_ports)


def found_by(folder: Path, image: Image) -> Found:
    return run_sync(find(_ports(folder, 1), image))


def with_false_finds(folder: Path, scene: Scene) -> Scene:
    """Adds to a rendered scene's decoys what the detector finds there that is no tile."""
    if not len(scene.corners):
        return scene
    scale = TILE_SIZE / float(np.median(face_sizes(scene.corners)))
    found = run_sync(look(_ports(folder, 1), scene.image, frame_of(scene.image), scale))
    tiles = boxes_around(np.concatenate([scene.corners, scene.on_walls, scene.wall_backs]))
    false = overlaps(found.boxes, tiles).max(axis=1) < SAME_TILE
    worst = found.corners[false & (found.scores > WORTH_A_LOOK)][:MOST_FALSE_FINDS]
    return replace(scene, decoys=np.concatenate([scene.decoys[:1], worst, scene.decoys[1:]]))


def class_chances(folder: Path, image: Image, corners: Floats) -> Floats:
    """Returns each face's class chances, averaged over an upright and an upturned crop."""
    ports = _ports(folder, 1)
    crops = flat_faces(ports.pixels, image, corners)
    both = [run_sync(classify(ports.models, it)) for it in (crops, crops[:, ::-1, ::-1])]
    return np.asarray(np.mean([chances(named.scores) for named in both], axis=0))
