"""Routes for the live camera. The whole frame is the host's; a table sees its marked areas."""

import numpy as np
from flask import Blueprint, Response
from werkzeug.exceptions import NotFound

from companion.fields import Json
from companion.live.mat import Mat
from companion.server.camera_desk import CameraDesk
from companion.server.home import body, home, require_host
from companion.vision.draw import encoded, outlined
from companion.vision.geometry import Image, extents
from companion.vision.photo import Photo

api = Blueprint("camera", __name__, url_prefix="/api")
LEAST_TILE_WIDTH = 24  # pixels; docs/figures.md has the measurement
_EVERYTHING = Mat({"0": [0, 0, 1, 1]})


def _desk() -> CameraDesk:
    desk = home().camera
    if not desk:
        raise NotFound("There is no camera. Start the companion with --camera 0.")
    return desk


def _frame() -> Image:
    camera = _desk().camera
    frame = camera.frame
    if frame is None:
        raise NotFound(camera.trouble)
    return frame


def _picture(image: Image) -> Response:
    return Response(encoded(image, quality=75), content_type="image/jpeg")


@api.get("/camera")
def setup() -> Json:
    require_host()
    frame = _frame()
    with home().turn_to_read():
        boxes = home().reader.look(Photo.of(frame)).tiles.boxes
    width = round(float(np.median(extents(boxes).min(axis=1)))) if len(boxes) else 0
    warning = ""
    if not width:
        warning = "No tile can be seen. Lay a few face up, to check that they can be read."
    elif width < LEAST_TILE_WIDTH:
        warning = (
            f"Tiles are {width} pixels wide, and need {LEAST_TILE_WIDTH}. "
            "Lower the camera, or use a sharper one."
        )
    return {"areas": _desk().camera.mat.areas, "tile_width": width, "warning": warning}


@api.get("/camera/frame.jpg")
def whole_frame() -> Response:
    require_host()
    return _picture(_EVERYTHING.shown(_frame(), 1280))


@api.post("/camera")
def set_up() -> Json:
    require_host()
    fields = body()
    _desk().set_up(fields.text("table"), Mat.read(fields.need("areas")))
    return {"areas": _desk().camera.mat.areas}


@api.get("/tables/<token>/live.jpg")
def live(token: str) -> Response:
    home().tables.get(token)
    desk = _desk()
    if desk.token != token:
        raise NotFound("The camera is not set up for this table.")
    frame, mat = _frame().copy(), desk.camera.mat
    for area, reading in desk.camera.readings().items():
        if area in mat.areas:
            x0, y0, x1, y1 = mat.box(area, frame)
            frame[y0:y1, x0:x1] = outlined(Photo.of(frame[y0:y1, x0:x1]), reading)
    return _picture(mat.shown(frame, 1280))
