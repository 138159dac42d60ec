"""The calls about the live camera. The whole frame is the host's; a table sees its areas."""

import base64

from msgspec import Struct

from companion.laptop.context import Laptop
from companion.messages import Message
from companion.service.photos.endpoints import PhotoResponse, as_seen
from companion.service.rpc import Done, Request, endpoint

Areas = dict[str, list[float]]  # "0" to "3" and "discards": x0, y0, x1, y1 as shares of the frame


class CameraAt(Request, frozen=True):
    token: str


class GardenSeen(Struct):
    seat: int
    count: int
    collect: bool  # it has reached flower money that is not yet paid


class HandSeen(Struct):
    id: str  # the same while the same tiles lie there
    seat: int
    reading: PhotoResponse


class Proposals(Struct):
    here: bool  # whether a camera looks at this table
    trouble: Message | None
    gardens: list[GardenSeen]
    hands: list[HandSeen]


class CameraView(Struct):
    picture: str  # a data: address
    areas: Areas
    tile_width: int
    enough: bool
    says: Message


class SetUpCamera(CameraAt, frozen=True):
    areas: Areas


@endpoint("camera.proposals")
def proposals(host: Laptop, request: CameraAt) -> Proposals:
    desk = host.camera
    if desk is None or not desk.serves(request.token):
        return Proposals(False, None, [], [])
    sides = desk.sides()
    gardens = [GardenSeen(side.seat, side.flowers, side.can_collect) for side in sides]
    hands = [
        HandSeen(f"{side.seat} {side.reading.hand}", side.seat, as_seen(side.reading))
        for side in sides
        if side.is_laid_down
    ]
    return Proposals(True, desk.camera.trouble, gardens, hands)


@endpoint("camera.look", host_only=True)
def look(host: Laptop, request: Request) -> CameraView:
    desk = host.require_camera()
    with host.turn_to_read():
        width = desk.tile_width()
    picture = "data:image/jpeg;base64," + base64.b64encode(desk.whole_picture()).decode()
    return CameraView(picture, desk.camera.mat.areas, width.pixels, width.enough, width.says)


@endpoint("camera.set_up", host_only=True)
def set_up(host: Laptop, request: SetUpCamera) -> Done:
    host.require_camera().set_up(request.token, request.areas)
    return Done()
