"""The first release's routes for the live camera. The display still shows live.jpg."""

from flask import Blueprint, Response

from companion.errors import NotFoundError
from companion.fields import Json
from companion.laptop.context import Laptop
from companion.laptop.http.request_helpers import body, laptop, require_host
from companion.messages import say
from companion.service.tables.registry import TableRegistry

api = Blueprint("camera", __name__, url_prefix="/api")


def released_proposals(host: Laptop, token: str) -> Json | None:
    """The `camera` field of a table's poll."""
    proposals = host.camera
    if proposals is None:
        return None
    if not proposals.serves(token):
        return {"here": False}
    sides = proposals.sides()
    return {
        "here": True,
        "trouble": str(proposals.camera.trouble or ""),
        "gardens": [
            {"seat": side.seat, "count": side.flowers, "collect": side.can_collect}
            for side in sides
        ],
        "hands": [
            {"seat": side.seat, "reading": side.reading.as_json()}
            for side in sides
            if side.is_laid_down
        ],
    }


@api.get("/camera")
def look() -> Json:
    require_host()
    proposals = laptop().require_camera()
    with laptop().turn_to_read():
        width = proposals.tile_width()
    warning = "" if width.enough else str(width.says)
    return {"areas": proposals.camera.mat.areas, "tile_width": width.pixels, "warning": warning}


@api.get("/camera/frame.jpg")
def whole_frame() -> Response:
    require_host()
    return Response(laptop().require_camera().whole_picture(), content_type="image/jpeg")


@api.post("/camera")
def set_up() -> Json:
    require_host()
    fields = body()
    proposals = laptop().require_camera()
    proposals.set_up(fields.text("table"), fields.need("areas"))
    return {"areas": proposals.camera.mat.areas}


@api.get("/tables/<token>/live.jpg")
def live(token: str) -> Response:
    laptop().part(TableRegistry).get(token)
    proposals = laptop().require_camera()
    if not proposals.serves(token):
        raise NotFoundError(
            say("laptop.camera_elsewhere", "The camera is not set up for this table.")
        )
    return Response(proposals.tables_picture(), content_type="image/jpeg")
