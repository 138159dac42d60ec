"""The photo and teaching routes of the first release, over the service.

Each imports the service itself, so that a laptop whose numpy does not load still keeps the money.
"""

from flask import Blueprint, request

from companion.coroutines import run_sync
from companion.errors import InputError
from companion.fields import Fields, Json, as_whole
from companion.laptop.http.request_helpers import body, laptop
from companion.messages import say
from companion.rules.api.requests import rules_of
from companion.rules.hand.notation import parse_tile
from companion.service.rpc import Request, as_plain

api = Blueprint("photos", __name__, url_prefix="/api")
LARGEST_EDGE = 100_000


def _form() -> Fields:
    return Fields({key: value for key, value in request.form.items() if value})


def _photo() -> bytes:
    if "photo" not in request.files:
        raise InputError(
            say("vision.no_photo", 'No photo came. Send it as the form field "photo".')
        )
    return request.files["photo"].stream.read()


@api.post("/read")
def read() -> Json:
    from companion.service.photos import endpoints as photos

    fields = _form()
    wanted = photos.ReadPhoto(
        game=rules_of(fields).game.id,
        tile_set=fields.text("tile_set") if fields.has("tile_set") else None,
    )
    with laptop().turn_to_read():
        reading = run_sync(photos.read_photo(laptop(), wanted, _photo()))
    return {"photo": request.files["photo"].filename, **reading.as_json()}


@api.get("/tile-sets")
def listed() -> Json:
    from companion.service.tile_sets import endpoints as tile_sets

    return dict(as_plain(tile_sets.listed(laptop(), Request())))


@api.post("/tile-sets/lesson")
def lesson() -> Json:
    from companion.service.tile_sets import endpoints as tile_sets

    fields = _form()
    wanted = tile_sets.GiveLesson(name=fields.text("name"), sure=fields.has("sure"))
    with laptop().turn_to_read():
        result = run_sync(tile_sets.lesson(laptop(), wanted, _photo()))
    return dict(as_plain({"taught": result.taught, "queries": result.queries}))


@api.post("/tile-sets/correction")
def correction() -> Json:
    """Learns one corrected tile. It may start a set, but not revive a forgotten one."""
    from companion.service.tile_sets import endpoints as tile_sets
    from companion.service.tile_sets.store import set_name, sets_of

    fields, sets = _form(), laptop().part(sets_of)
    name, tile = set_name(fields.text("name")), parse_tile(fields.text("tile"))
    edges = [as_whole(edge, "box", 0, LARGEST_EDGE) for edge in fields.text("box").split(",")]
    if len(edges) != 4:
        raise InputError(say("vision.box_edges", '"box" is x0,y0,x1,y1 around one tile.'))
    confirmed = tile_sets.ConfirmedTile(box=(edges[0], edges[1], edges[2], edges[3]), tile=tile)
    with laptop().turn_to_read():
        pictures = run_sync(tile_sets.confirmed_pictures(laptop(), [confirmed], _photo()))
    forgotten = any(it.name.casefold() == name.casefold() for it in sets.store.put_away())
    if forgotten and sets.get(name) is None:
        return {"taught": []}
    sets.add(name, pictures)
    return {"taught": [tile]}


@api.post("/tile-sets/forget")
def forget() -> Json:
    from companion.service.tile_sets import endpoints as tile_sets

    tile_sets.forget(laptop(), tile_sets.NamedSet(name=body().text("name")))
    return listed()
