"""Projects and draws solid tiles, as a pinhole camera over the table sees them."""

from itertools import product

import cv2
import numpy as np

from companion.training.synthetic.faces import TileSet
from companion.training.synthetic.layouts import Placed
from companion.vision.classify.classes import BACK
from companion.vision.image.boxes import Floats, Image, around

_CORNERS = np.array([[-0.5, 0.5], [0.5, 0.5], [0.5, -0.5], [-0.5, -0.5]])


class Camera:
    """Looks at `target` from `tilt` radians off straight down, and frames `subject`."""

    def __init__(self, target: Floats, distance: float, tilt: float, pan: float, roll: float):
        away = np.array([np.sin(tilt) * np.sin(pan), -np.sin(tilt) * np.cos(pan), np.cos(tilt)])
        self.position = target + distance * away
        right = np.array([np.cos(pan), np.sin(pan), 0])
        down = np.cross(right, away)
        cos, sin = np.cos(roll), np.sin(roll)
        self._axes = np.stack([cos * right + sin * down, cos * down - sin * right, -away])
        self._focal, self._offset = distance, np.zeros(2)
        self.size = 1, 1

    def frame(self, subject: Floats, tile_pixels: float, margins: Floats) -> None:
        """Sizes the picture to hold the subject, with margins in tile widths on each side."""
        self._focal *= tile_pixels
        box = around(self.project(subject)) + margins * tile_pixels * [-1, -1, 1, 1]
        self._offset = -box[:2]
        self.size = int(box[2] - box[0]), int(box[3] - box[1])

    def project(self, points: Floats) -> Floats:
        seen = (points - self.position) @ self._axes.T
        return np.asarray(seen[..., :2] / seen[..., 2:].clip(1) * self._focal + self._offset)


def fill(image: Image, polygon: Floats, paint: Floats | float) -> None:
    points = np.round(polygon * 16).astype(np.int32)
    cv2.fillConvexPoly(image, points, np.resize(paint, 3).tolist(), cv2.LINE_AA, 4)


def paste(image: Image, texture: Image, quad: Floats) -> None:
    """Lays a BGRA face onto a quadrilateral of the picture."""
    x0, y0, x1, y1 = (around(quad) + [0, 0, 2, 2]).clip(0, image.shape[1::-1] * 2).astype(int)
    if x1 <= x0 or y1 <= y0:
        return
    height, width = texture.shape[:2]
    corners = np.array([[0, 0], [width, 0], [width, height], [0, height]], np.float32) - 0.5
    warp = cv2.getPerspectiveTransform(corners, (quad - [x0, y0]).astype(np.float32))
    patch = cv2.warpPerspective(texture, warp, (x1 - x0, y1 - y0), borderMode=cv2.BORDER_REPLICATE)
    alpha = patch[..., 3].astype(np.float32) / 255
    target = image[y0:y1, x0:x1]
    target[:] = cv2.blendLinear(np.ascontiguousarray(patch[..., :3]), target, alpha, 1 - alpha)


def solid(tile: Placed, tiles: TileSet) -> Floats:
    """Eight corners: those of the side that shows, clockwise from top left, then those behind."""
    cos, sin = np.cos(tile.turn), np.sin(tile.turn)
    across, along, up = np.array([cos, sin, 0]), np.array([-sin, cos, 0]), np.array([0, 0, 1])
    if tile.standing:
        top, normal, lift = up, -along, tiles.height * (tile.level + 0.5)
        if tile.on_its_side:
            across, top, lift = up, -across, tiles.height * tile.level + 0.5
    else:
        top, normal, lift = along, up, tiles.depth * (tile.level + 0.5)
    flat = [tile.x, tile.y, lift] + _CORNERS[:, :1] * across + _CORNERS[:, 1:] * top * tiles.height
    return np.stack([flat + normal * tiles.depth / 2, flat - normal * tiles.depth / 2])


def draw_shadows(image: Image, camera: Camera, solids: Floats, light: Floats, dark: float) -> None:
    shade = np.zeros(image.shape[:2], np.uint8)
    for corners in solids.reshape(-1, 8, 3):
        on_table = corners - light * corners[:, 2:] / light[2]
        points = camera.project(np.vstack([on_table, corners * [1, 1, 0]])).astype(np.float32)
        fill(shade, cv2.convexHull(points)[:, 0], 255 * dark)
    kept = cv2.cvtColor(255 - cv2.blur(shade, (9, 9)), cv2.COLOR_GRAY2BGR)
    cv2.multiply(image, kept, image, scale=1 / 255)


def draw_tile(
    image: Image, camera: Camera, corners: Floats, name: str, tiles: TileSet, light: Floats
) -> None:
    """Draws the sides that face the camera, in the body's and the back's colours, then the face."""
    front, rear = corners
    centre = corners.mean(axis=(0, 1))
    share = tiles.back_share if name == BACK else 1 - tiles.back_share
    paints = (tiles.back, tiles.body) if name == BACK else (tiles.body, tiles.back)
    if tiles.rim is not None:
        paints = tiles.rim, tiles.rim
    layers = camera.project(np.stack([front, front + (rear - front) * share, rear]))
    for first, layer in product(range(4), (1, 0)):
        edge = [first, (first + 1) % 4]
        middle = corners[:, edge].mean(axis=(0, 1))
        normal = (middle - centre) / np.linalg.norm(middle - centre)
        if normal @ (camera.position - middle) > 0:
            side = np.vstack([layers[layer, edge], layers[layer + 1, edge[::-1]]])
            lit = paints[layer] * (0.74 + 0.28 * float(normal @ light))
            fill(image, side, lit * tiles.seam)
            fill(image, side + (side.mean(axis=0) - side) * 0.05, lit)
    normal = (front - rear)[0] / tiles.depth
    lit = min(0.8 + 0.25 * float(normal @ light), 1) * tiles.rng.uniform(0.97, 1.02)
    # A back has no ink to show where it ends, but its rounded edge always casts a line.
    fill(image, layers[0], paints[0] * lit * (tiles.seam * 0.75 if name == BACK else tiles.seam))
    paste(image, cv2.multiply(tiles.face(name), np.array([lit, lit, lit, 1.0])), layers[0])
