"""Checks that the phone reads as many photos exactly as the laptop does."""

from collections.abc import Callable, Sequence
from typing import Any

from playwright.sync_api import Page

from companion.coroutines import run_sync
from companion.laptop.imaging.models import open_ports
from companion.service.photos.schemas import as_response
from companion.service.rpc import as_plain
from companion.training.data.corpus import load_photos, load_strangers
from companion.training.measures.accuracy import compare, compare_stranger
from companion.vision.pipeline import Reader
from phone_bench.harness import Bench, call, report

MOST_FEWER = 2  # the browser's JPEG decoder and arithmetic differ slightly from the laptop's


def _compare(page: Page, title: str, cases: Sequence[Any], mark: Callable[..., Any]) -> bool:
    reader = Reader(open_ports())
    phone = laptop = alike = 0
    for labelled in cases:
        game = "filipino" if getattr(labelled, "american", False) else "hong-kong"
        photo = labelled.path.read_bytes()
        ours = call(page, "photos.read", photo, game=game)["body"]
        result = run_sync(reader.read(run_sync(reader.open(photo)), game == "hong-kong"))
        theirs = as_plain(as_response(result, tile_set=None))
        phone += mark(labelled, ours).exact
        laptop += mark(labelled, theirs).exact
        alike += ours["hand"] == theirs["hand"]
    words = f"Exact of {len(cases)} `{title}`: {phone} on the phone, {laptop} on the laptop"
    return report(f"{words}; the same hand on {alike}", phone >= laptop - MOST_FEWER)


def exact(bench: Bench) -> bool:
    with bench.app() as page:
        results = [
            _compare(page, "unseen", load_photos(bench.corpus, "unseen"), compare),
            _compare(page, "strangers", load_strangers(bench.corpus), compare_stranger),
        ]
    return all(results)
