"""The commands that read pictures."""

import json
import sys
import threading
from argparse import Namespace
from pathlib import Path

from companion.camera.source import frames
from companion.camera.watcher import Watcher
from companion.cli.inputs import data_folder, read_file, rules_named
from companion.coroutines import run_sync
from companion.errors import InputError
from companion.files import write_whole
from companion.laptop.imaging.draw_outlines import encoded, outlined
from companion.laptop.imaging.models import open_ports
from companion.laptop.storage.folder import FolderFiles
from companion.messages import Message
from companion.service.photos.limits import LARGEST_FILE
from companion.service.photos.reader_provider import special_sets_of
from companion.service.tile_sets.store import TileSets
from companion.vision.pipeline import Detections, Reader
from companion.vision.result import PhotoResult


def _print(args: Namespace, key: str, which: object, reading: PhotoResult) -> None:
    if args.json:
        print(json.dumps({key: which, **reading.as_json()}), flush=True)
        return
    doubts = [f"Not sure of {tile.tile}." for tile in reading.tiles if tile.flagged]
    remarks = [*doubts, *map(str, reading.warnings), *map(str, reading.questions)]
    print("\n  ".join([f"{which}: {reading.hand}", *remarks]), flush=True)


def _drawing_place(args: Namespace, photo: Path, taken: set[Path]) -> Path:
    where: Path = args.draw
    if where.suffix.lower() in (".jpg", ".jpeg", ".png") and not where.is_dir():
        if len(args.photos) > 1 or where.resolve() == photo.resolve():
            raise InputError("--draw takes a folder, or for one photo a new file's name.")
        return where
    place = where / f"{photo.stem}-outlined.jpg"
    place = place.with_stem(f"{place.stem}-{len(taken)}") if place in taken else place
    taken.add(place)
    return place


def read(args: Namespace) -> int:
    reader, game = Reader(open_ports()), rules_named(args.rules).game
    taught, status = None, 0
    if args.tile_set:
        sets = TileSets(FolderFiles(data_folder(args.data)))
        taught = run_sync(sets.examples(args.tile_set, reader.ports))
    drawn: set[Path] = set()
    for name in args.photos:
        try:
            photo = run_sync(reader.open(read_file(Path(name), LARGEST_FILE)))
            reading = run_sync(
                reader.read(photo, game.honours_play, taught, special_sets=special_sets_of(game))
            )
            if args.draw:
                place = _drawing_place(args, Path(name), drawn)
                write_whole(place, encoded(outlined(photo, reading), place.suffix))
            _print(args, "photo", name, reading)
        except InputError as error:
            status = 1
            print(
                json.dumps({"photo": name, "error": str(error)})
                if args.json
                else f"{name}: {error}"
            )
    return status


def watch(args: Namespace) -> int:
    game = rules_named(args.rules).game
    reader = Reader(open_ports())

    def interpret(detections: Detections) -> PhotoResult:
        special_sets = special_sets_of(game)
        return run_sync(reader.interpret(detections, game.honours_play, special_sets=special_sets))

    def report(trouble: Message | None) -> None:
        print(trouble or "The camera is back.", file=sys.stderr, flush=True)

    watcher = Watcher(reader, interpret)
    for frame in frames(args.source, report, threading.Event()):
        reading = watcher.feed(frame.image, frame.time)
        if reading and reading.own:
            _print(args, "frame", frame.number, reading)
    return 0
