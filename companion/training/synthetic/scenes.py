"""Makes one labelled picture of a layout, a tile set, a camera and the table's clutter."""

from dataclasses import dataclass, field

import cv2
import numpy as np

from companion.training.synthetic import lookalikes, markers, props
from companion.training.synthetic.faces import TileSet
from companion.training.synthetic.icons import Icons
from companion.training.synthetic.layouts import WALL, Placed
from companion.training.synthetic.projection import Camera, draw_shadows, draw_tile, solid
from companion.training.synthetic.random_draws import Rng, one_of
from companion.vision.classify.classes import BACK
from companion.vision.image.boxes import Floats, Image
from companion.vision.image.corners import boxes_around, no_corners

# A tile with less of its face in view than this is left unlabelled.
LEAST_SHOWING = 0.45


@dataclass(frozen=True)
class Scene:
    """A picture and its tiles, whether rendered or photographed."""

    image: Image
    corners: Floats  # of each face, clockwise from its top left
    names: list[str | None]
    roles: list[str] | None = None  # a photograph has none
    decoys: Floats = field(default_factory=no_corners)  # print and markers, which are no tiles
    # Faces and backs on walls: the detector should pass over them, but the classifier names them.
    on_walls: Floats = field(default_factory=no_corners)
    wall_backs: Floats = field(default_factory=no_corners)
    only_boxed: bool = False  # the corners are merely those of the labels' upright boxes

    @property
    def boxes(self) -> Floats:
        return boxes_around(self.corners).clip(0, self.image.shape[1::-1] * 2)

    @property
    def is_photograph(self) -> bool:
        return self.roles is None


def _solids(layout: list[Placed], tiles: TileSet) -> Floats:
    return np.stack([solid(tile, tiles) for tile in layout])


def any_camera(
    rng: Rng,
    layout: list[Placed],
    tiles: TileSet,
    tile_pixels: float,
    low: bool = False,
    seat: float = 0,
) -> Camera:
    """Places a camera so that it shows the player's faces; if `low`, near the table's level.

    `seat` counts quarter turns round the table from the player. Standing tiles show their faces
    only to the player's side, so there the phone goes no further than a corner.
    """
    own = [tile for tile in layout if tile.role not in (WALL, "ignored")]
    subject = _solids(own, tiles).reshape(-1, 3)
    standing = any(tile.standing for tile in layout)
    distance = max(float(np.ptp(subject, axis=0).max()), 8) * rng.uniform(0.9, 2.2)
    if low:
        tilt = rng.uniform(1.05, 1.3) if standing else rng.uniform(0.85, 1.15)
    else:
        tilt = rng.uniform(0.65, 1.1) if standing else min(abs(rng.normal(0.3, 0.35)), 1.0)
    pan = seat * np.pi / 2
    if standing:
        pan = 0.7 * np.sin(pan)
    camera = Camera(
        (subject.min(axis=0) + subject.max(axis=0)) / 2,
        distance,
        tilt,
        pan + rng.normal(0, one_of(rng, (0.05, 0.15, 0.3))),
        rng.normal(0, one_of(rng, (0.03, 0.03, 0.1, 0.3))),
    )
    camera.frame(subject, tile_pixels, rng.uniform([0.3, 1, 0.3, 1], [2.5, 5, 2.5, 3.5]))
    return camera


def draw_tiles(
    image: Image, camera: Camera, layout: list[Placed], tiles: TileSet, light: Floats
) -> Image:
    """Draws far tiles first. Returns, for each pixel, the number from 1 of the face it shows."""
    solids = _solids(layout, tiles)
    draw_shadows(image, camera, solids, light, tiles.rng.uniform(0.15, 0.6))
    owners = np.zeros(image.shape[:2], np.uint8)
    distances = np.linalg.norm((solids.mean(axis=(1, 2)) - camera.position)[:, :2], axis=1)
    for index in sorted(range(len(layout)), key=lambda i: (layout[i].level, -distances[i])):
        draw_tile(image, camera, solids[index], layout[index].name, tiles, light)
        corners = camera.project(solids[index]).round().astype(np.int32)
        cv2.fillConvexPoly(owners, cv2.convexHull(corners.reshape(-1, 2)), (0,))
        cv2.fillConvexPoly(owners, corners[0], (index + 1,))
    return owners


def render(
    rng: Rng,
    layout: list[Placed],
    tiles: TileSet,
    camera: Camera,
    unit: float,
    hands: float = 0.2,
    icons: Icons | None = None,
    with_markers: bool = False,
) -> Scene:
    """Draws the layout on a cluttered table. `hands` is the chance of fingers in the picture."""
    image = props.cloth(rng, *camera.size, unit)
    if icons:
        lookalikes.scatter(rng, image, icons, unit)
    props.clutter(rng, image, unit)
    decoys: list[Floats] = []
    if rng.random() < (0.85 if layout[0].standing else 0.3):
        nearest = min(tile.y for tile in layout)
        decoys = props.rack(rng, image, camera, tiles, nearest - rng.uniform(0.5, 1.4))
    if with_markers:
        spots = np.array([complex(tile.x, tile.y) for tile in layout])
        decoys = markers.draw_markers(rng, image, camera, spots) + decoys
    light = np.array([rng.normal(0, 0.5), rng.normal(-0.1, 0.5), 1])
    owners = draw_tiles(image, camera, layout, tiles, light / np.linalg.norm(light))
    if rng.random() < hands:
        props.fingers(rng, image, owners, unit)
    pixels = np.bincount(owners.ravel(), minlength=len(layout) + 1)[1:]
    quads = camera.project(_solids(layout, tiles)[:, 0]).astype(np.float32)
    seen = [
        index
        for index, tile in enumerate(layout)
        if tile.role != WALL and pixels[index] > LEAST_SHOWING * cv2.contourArea(quads[index])
    ]
    on_walls = [tile.role == WALL and tile.name != BACK for tile in layout]
    wall_backs = [
        index
        for index, tile in enumerate(layout)
        if (tile.role, tile.name, tile.level) == (WALL, BACK, 1)
        and pixels[index] > 0.9 * cv2.contourArea(quads[index])
    ]
    return Scene(
        image,
        quads[seen],
        [layout[index].name for index in seen],
        [layout[index].role for index in seen],
        np.array(decoys, np.float32).reshape(-1, 4, 2),
        quads[on_walls],
        quads[wall_backs],
    )
