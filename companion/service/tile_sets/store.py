"""Stores the taught tile sets, and caches the examples that the classifier makes of each."""

from companion.errors import InputError, shown
from companion.messages import say
from companion.service.context import ServiceContext
from companion.service.named_files import NamedFileStore
from companion.service.photos.reader_provider import ReaderProvider
from companion.service.ports import Files
from companion.vision.ports import Ports
from companion.vision.tile_sets.file_format import (
    FORMAT,
    Picture,
    TileSet,
    examples_of,
    read_tile_set,
    write_tile_set,
)
from companion.vision.tile_sets.matching import Examples

LONGEST_NAME = 40
MOST_CACHED = 4  # sets whose examples are kept ready


class TileSets:
    def __init__(self, files: Files) -> None:
        self.store = NamedFileStore(
            files, "tile-sets", ".json", lambda data: read_tile_set(data).name
        )
        self._examples: dict[bytes, Examples] = {}  # by the file's content, so never stale

    def get(self, name: str) -> TileSet | None:
        data = self.store.read(name)
        return None if data is None else read_tile_set(data)

    def add(self, name: str, pictures: list[Picture]) -> None:
        """Adds pictures to a set, creating it if need be. A set that a lesson changes is kept."""
        before = self.get(name) or TileSet(FORMAT, name, [])
        after = before.with_pictures(pictures)
        replaces = len(after.pictures) < len(before.pictures) + len(pictures)
        is_lesson = not any(picture.learnt for picture in pictures)
        self.store.save(name, write_tile_set(after), keep_earlier=replaces and is_lesson)

    async def examples(self, name: str, ports: Ports) -> Examples:
        data = self.store.read(name.strip())
        if data is None:
            raise InputError(
                say(
                    "vision.no_such_set",
                    "There is no taught tile set called {name}.",
                    name=shown(name),
                )
            )
        examples = self._examples.get(data)
        if examples is None:
            examples = await examples_of(ports, read_tile_set(data))
            self._examples = dict([*self._examples.items(), (data, examples)][-MOST_CACHED:])
        return examples


def sets_of(context: ServiceContext) -> TileSets:
    return TileSets(context.files)


def set_name(text: str) -> str:
    name = " ".join(text.split())
    if not 0 < len(name) <= LONGEST_NAME or not name.isprintable():
        raise InputError(
            say(
                "vision.set_name",
                "Give the tile set a name of 1 to {most} letters.",
                most=LONGEST_NAME,
            )
        )
    return name


async def examples_named(context: ServiceContext, name: str) -> Examples:
    return await context.part(sets_of).examples(name, context.part(ReaderProvider).reader().ports)


def last_taught(context: ServiceContext) -> str | None:
    """Returns the name of the set that was taught last, if there is one."""
    files = context.part(sets_of).store.listed()
    return files[0].name if files else None
