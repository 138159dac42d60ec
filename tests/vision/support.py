"""Pictures of tiles laid to order, and reading with no event loop."""

from companion.coroutines import run_sync
from companion.laptop.imaging.draw_outlines import encoded
from companion.training.synthetic.video_clips import from_above, laid
from companion.vision.ports import Photo
from tests.support import names_in


def picture(*rows, tile_pixels=70, size=(1400, 640)):
    """Rows from the player outward, written as for `names_in`, with "J" for a joker."""
    names = [
        [name for word in row.split() for name in (["joker"] if word == "J" else names_in(word))]
        for row in rows
    ]
    return from_above(laid(names), tile_pixels, size)


def jpeg(*rows, **options):
    return encoded(picture(*rows, **options))


def read(reader, source, **options):
    photo = run_sync(reader.open(source)) if isinstance(source, bytes) else Photo.of(source)
    return run_sync(reader.read(photo, **options))
