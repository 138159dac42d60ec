"""The last round's models, which complete the photos' labels and show where training should aim."""

from functools import cache
from pathlib import Path

import numpy as np

from companion.laptop.imaging.models import open_ports
from companion.vision.classify.classes import FACES
from companion.vision.classify.classifier import chances, classify, crops_of
from companion.vision.detect.find_boxes import Found, find
from companion.vision.image.boxes import Floats, Image
from companion.vision.ports import at_once

_ports = cache(open_ports)


def found_by(folder: Path, image: Image) -> Found:
    return at_once(find(_ports(folder, 1), image))


def face_chances(folder: Path, image: Image, boxes: Floats) -> Floats:
    ports = _ports(folder, 1)
    named = at_once(classify(ports.models, crops_of(ports.pixels, image, boxes)))
    return np.asarray(chances(named.scores)[:, FACES].sum(axis=1))
