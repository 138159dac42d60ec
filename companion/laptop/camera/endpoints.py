"""Endpoints for the live camera. Only the host sees the whole frame; a table sees its areas."""

import base64

from msgspec import Struct

from companion.laptop.context import Laptop
from companion.messages import Message
from companion.service.photos.schemas import PhotoResponse, as_response
from companion.service.rpc import Done, Request, endpoint

Areas = dict[str, list[float]]  # "0" to "3" and "discards": x0, y0, x1, y1 as shares of the frame


class CameraAt(Request, frozen=True):
    token: str


class GardenProposal(Struct):
    seat: int
    count: int
    collect: bool  # it has reached flower money that is not yet paid
    id: str  # the same while as many flowers lie there


class HandProposal(Struct):
    id: str  # the same while the same tiles lie there
    seat: int
    reading: PhotoResponse


class Proposals(Struct):
    here: bool  # whether a camera looks at this table
    trouble: Message | None
    gardens: list[GardenProposal]
    hands: list[HandProposal]


class CameraView(Struct):
    picture: str  # a data: address
    areas: Areas
    tile_width: int
    enough: bool
    says: Message


class Dismiss(CameraAt, frozen=True):
    id: str  # a hand's or a garden's
    dismissed: bool = True


class SetUpCamera(CameraAt, frozen=True):
    areas: Areas


@endpoint("camera.proposals")
def proposals(laptop: Laptop, request: CameraAt) -> Proposals:
    live = laptop.camera
    if live is None or not live.serves(request.token):
        return Proposals(False, None, [], [])
    sides = live.sides()
    gardens = [
        GardenProposal(side.seat, side.flowers, side.can_collect, side.garden_id) for side in sides
    ]
    hands = [
        HandProposal(side.hand_id, side.seat, as_response(side.reading, live.tile_set))
        for side in sides
        if side.is_laid_down
    ]
    return Proposals(True, live.camera.trouble, gardens, hands)


@endpoint("camera.dismiss")
def dismiss(laptop: Laptop, request: Dismiss) -> Done:
    """Hides a proposal that is wrong, such as a hand that is not Mahjong."""
    if laptop.camera is not None and laptop.camera.serves(request.token):
        laptop.camera.dismiss(request.id, request.dismissed)
    return Done()


@endpoint("camera.look", host_only=True)
def look(laptop: Laptop, request: Request) -> CameraView:
    live = laptop.require_camera()
    with laptop.turn_to_read():
        width = live.tile_width()
    picture = "data:image/jpeg;base64," + base64.b64encode(live.whole_picture()).decode()
    return CameraView(picture, live.camera.mat.areas, width.pixels, width.enough, width.says)


@endpoint("camera.set_up", host_only=True)
def set_up(laptop: Laptop, request: SetUpCamera) -> Done:
    laptop.require_camera().set_up(request.token, request.areas)
    return Done()
