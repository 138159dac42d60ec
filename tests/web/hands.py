"""Putting a hand in front of the page: rendered photos, typed text, and what a reader doubted."""

import io
import json
import re
import tempfile
from functools import cache
from pathlib import Path

import cv2
from werkzeug.datastructures import FileStorage
from werkzeug.test import encode_multipart

from companion.training.synthetic.video_clips import from_above, laid
from tests.support import names_in

_FOLDER = tempfile.TemporaryDirectory()


@cache
def photo_of(*rows, tile_pixels=70):
    """Rows from the player outward, in our own faces. "." is a gap and "#" a tile face down."""
    file = Path(_FOLDER.name) / f"{abs(hash((rows, tile_pixels)))}.jpg"
    picture = from_above(laid([names_in(row) for row in rows]), tile_pixels, (1500, 700))
    cv2.imwrite(str(file), picture)
    return file


def open_more(phone):
    phone.tap(
        phone.page.locator(".bar").get_by_role("button", name=phone.words("More"), exact=True)
    )


def type_hand(phone, text):
    open_more(phone)
    phone.tap("Type the hand", scroll=True)
    phone.type("Tiles", text)
    phone.tap("Use this hand")


def type_callers_hand(phone, name, text):
    """In a tie, for a caller who has shown no tiles."""
    open_more(phone)
    phone.tap("Check {name}'s tiles", name=name, scroll=True)
    phone.tap("Type the hand")
    phone.type("Tiles", text)
    phone.tap("Use this hand")


def say_who(phone, winner, discarder):
    phone.tap(winner, within="Who won?")
    phone.tap(discarder, within="Who threw it?")


def say_who_tied(phone, discarder, *callers):
    phone.tap(discarder, within="Who threw it?")
    for name in callers:
        phone.tap(name, within="Who called?")


def ticks_of(phone, caller):
    """The button that opens a caller's ambitions, whatever the game and the language call them."""
    return phone.front.get_by_role("group", name=caller).get_by_role("button").first


def verdict(phone):
    return phone.page.locator(".verdict")


def chosen(phone):
    """The buttons that are pressed in the rows of names."""
    return phone.page.locator(".who-rows .button[aria-pressed=true]")


def tile(phone, name, within=".hand-view"):
    """The first drawn tile of that name, whatever its marks."""
    return phone.front.locator(within).get_by_role("button", name=re.compile(f"^{name}")).first


def key(phone, name):
    return tile(phone, name, ".tile-keys")


def drawn(phone):
    """The names of the hand's tiles, as they are drawn."""
    tiles = phone.front.locator(".hand-view .tile")
    return tiles.evaluate_all("tiles => tiles.map(tile => tile.ariaLabel)")


def reading_of(laptop, photo, **request):
    """The reader's real answer, for a test to plant a doubt or a mistake in."""
    fields = {
        "request": json.dumps(request),
        "attachment": FileStorage(io.BytesIO(photo.read_bytes()), "a"),
    }
    boundary, body = encode_multipart(fields)
    kind = f"multipart/form-data; boundary={boundary}"
    return laptop.server.call("/api/call/photos.read", body, kind)


def answer_photos_with(phone, reading):
    phone.page.route("**/photos.read*", lambda route: route.fulfill(json=reading))


def look_over(phone, name, may_scroll=False):
    """The screen fits, and a picture of it is kept if pictures are wanted."""
    phone.shot(name)
    phone.assert_fits(may_scroll)
    phone.assert_easy_to_tap()
