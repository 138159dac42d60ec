"""Routes that take a photo: reading one, and teaching a tile set."""

import numpy as np
from flask import Blueprint, request

from companion.errors import InputError
from companion.fields import Fields, Json, as_whole
from companion.laptop.requests import body, laptop
from companion.ledger.events import read_name
from companion.rules.answers import rules_of
from companion.rules.notation import parse_tile
from companion.service.host import Host
from companion.vision.lesson import LESSONS, match_lesson
from companion.vision.photo import Photo, open_photo
from companion.vision.reader import Reader
from companion.vision.tile_sets import TileSets

api = Blueprint("photos", __name__, url_prefix="/api")


def _reader(host: Host) -> Reader:
    return Reader()


def _tile_sets(host: Host) -> TileSets:
    return TileSets(laptop().data / "tile-sets")


def _photo() -> Photo:
    if "photo" not in request.files:
        raise InputError('No photo came. Send it as the form field "photo".')
    return open_photo(request.files["photo"].read())


def _form() -> Fields:
    return Fields({key: value for key, value in request.form.items() if value})


@api.post("/read")
def read() -> Json:
    it, form = laptop(), _form()
    with it.turn_to_read():
        taught = None
        if form.has("tile_set"):
            taught = it.part(_tile_sets).examples(form.text("tile_set"), it.part(_reader).models)
        reading = it.part(_reader).read(_photo(), rules_of(form).hong_kong, taught)
    return {"photo": request.files["photo"].filename, **reading.as_json()}


@api.get("/tile-sets")
def tile_sets() -> Json:
    return {"sets": laptop().part(_tile_sets).listed(), "lessons": LESSONS}


@api.post("/tile-sets/lesson")
def lesson() -> Json:
    """Teaches nothing while a tile looks misplaced, until the family says that it is `sure`."""
    it, form = laptop(), _form()
    name = read_name(form.need("name"))
    with it.turn_to_read():
        sighting = it.part(_reader).look(_photo())
    found = match_lesson(sighting)
    if found.queries and not form.has("sure"):
        return {"taught": [], "queries": found.queries}
    it.part(_tile_sets).teach(name, sighting.photo.pixels, found.boxes)
    return {"taught": list(found.boxes), "queries": []}


@api.post("/tile-sets/correction")
def correction() -> Json:
    it, form = laptop(), _form()
    with it.turn_to_read():
        photo = _photo()
    box = [as_whole(edge, "box", 0, max(photo.size)) for edge in form.text("box").split(",")]
    if len(box) != 4 or min(box[2] - box[0], box[3] - box[1]) < 4:
        raise InputError('"box" is x0,y0,x1,y1 around one tile.')
    tile = parse_tile(form.text("tile"))
    boxes = {tile: np.array(box) / photo.reduction}
    it.part(_tile_sets).teach(read_name(form.need("name")), photo.pixels, boxes)
    return {"taught": [tile]}


@api.post("/tile-sets/forget")
def forget() -> Json:
    laptop().part(_tile_sets).forget(body().text("name"))
    return tile_sets()
