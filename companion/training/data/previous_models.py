"""The last round's models, which complete the photos' labels and show where training should aim."""

from functools import cache
from pathlib import Path

import numpy as np

from companion.coroutines import run_sync
from companion.laptop.imaging.models import open_ports
from companion.vision.classify.classes import FACES
from companion.vision.classify.classifier import chances, classify, crops_of
from companion.vision.detect.find_boxes import Found, find
from companion.vision.image.boxes import Floats, Image

_ports = cache(open_ports)


def found_by(folder: Path, image: Image) -> Found:
    return run_sync(find(_ports(folder, 1), image))


def face_chances(folder: Path, image: Image, boxes: Floats) -> Floats:
    ports = _ports(folder, 1)
    named = run_sync(classify(ports.models, crops_of(ports.pixels, image, boxes)))
    return np.asarray(chances(named.scores)[:, FACES].sum(axis=1))
