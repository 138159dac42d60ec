"""Measures the app for a phone by itself in Chromium, against the laptop in the same run.

With no arguments it measures everything. It fails if a figure misses its target.
"""

import argparse
import gzip
import json
import os
import re
import statistics
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import psutil
from app_driver import CHROMIUM_ARGUMENTS, StaticHost, call_engine, chromium_path
from bench_photo import phone_photos
from build_page import ROOT
from phone_build.runtime import PYODIDE
from playwright.sync_api import BrowserContext, Page, Playwright, sync_playwright

from companion.coroutines import run_sync
from companion.laptop.imaging.models import open_ports
from companion.service.photos.schemas import as_response
from companion.service.rpc import as_plain
from companion.training.data.corpus import load_photos, load_strangers
from companion.training.measures.accuracy import compare, compare_stranger
from companion.vision.pipeline import Reader

REOPENINGS = 7
PHOTOS_FOR_MEMORY = 50
HAND = "[111m] 456m 234p 678p 45s 99s +6s"
BARE_PYODIDE = """async () => {
  const { loadPyodide } = await import("./pyodide.mjs");
  const began = performance.now();
  await loadPyodide();
  return (performance.now() - began) / 1000;
}"""
# Counted from the start of the page's navigation.
NOTE_WHEN_SHOWN = """
  window.shown = {};
  new MutationObserver(() => {
    if (document.querySelector("button")) shown.screen ??= performance.now() / 1000;
    if (document.querySelector(".verdict.won")) shown.verdict ??= performance.now() / 1000;
  }).observe(document, { childList: true, subtree: true, attributes: true });
"""


@dataclass(frozen=True)
class Bench:
    playwright: Playwright
    host: StaticHost
    scratch: Path
    corpus: Path
    laptop: Reader

    @contextmanager
    def browser(self) -> Iterator[BrowserContext]:
        """Started anew each time, on the same profile."""
        context = self.playwright.chromium.launch_persistent_context(
            self.scratch / "profile",
            executable_path=chromium_path(),
            args=[*CHROMIUM_ARGUMENTS, "--deny-permission-prompts"],
            viewport={"width": 360, "height": 640},
        )
        context.set_default_timeout(60_000)
        time.sleep(2)  # the browser's own start-up is over by then
        with closing(context):
            yield context

    @contextmanager
    def app(self, address: str = "") -> Iterator[Page]:
        with self.browser() as browser:
            page = browser.pages[0]
            page.add_init_script(NOTE_WHEN_SHOWN)
            page.goto(self.host.url + address)
            yield page

    def on_the_laptop(self, photo: bytes, game: str = "filipino") -> Any:
        opened = run_sync(self.laptop.open(photo))
        return as_plain(as_response(run_sync(self.laptop.read(opened, game == "hong-kong"))))


def on_the_phone(page: Page, photo: bytes, game: str = "filipino") -> dict[str, Any]:
    reply = call_engine(page, "photos.read", {"game": game}, photo)
    if reply["status"] != 200:
        sys.exit(f"The phone refused a photo: {reply['body']}")
    return reply


def judged(figure: str, is_met: bool) -> bool:
    print(f"{figure}{'' if is_met else '  MISSED'}", flush=True)
    return is_met


def sizes(bench: Bench) -> bool:
    """The engine's pieces as they are, and every other file as a host would compress it."""
    app = bench.host.folder
    page = (app / "index.html").read_text(encoding="utf-8")
    engine = json.loads(page.partition('id="engine">')[2].partition("</script>")[0])
    rules, photos = (
        sum(piece["bytes"] for pieces in engine[part].values() for piece in pieces) / 1e6
        for part in ("rules", "photos")
    )
    others = [*(app / "static").iterdir(), *app.glob("*.html"), *app.glob("*.js*")]
    screens = sum(len(gzip.compress(file.read_bytes())) for file in others) / 1e6
    first, everything = screens + rules, screens + rules + photos
    words = f"Download: {first:.1f} MB to the first verdict, {everything:.1f} MB in all"
    return judged(f"{words} (the screens: {screens:.2f} MB)", first < 8 and everything < 25)


def reopening(bench: Bench) -> bool:
    """The keyed hand is the draft that the app kept, so no time goes on tapping."""
    with bench.app("#/hand") as page:
        page.get_by_role("button", name="More").click()
        page.get_by_role("button", name="Type the hand").click()
        page.get_by_label("Tiles", exact=True).fill(HAND)
        page.get_by_role("button", name="Use this hand").click()
        page.locator(".verdict.won").wait_for()
    screens, verdicts, bare = [], [], []
    with StaticHost(PYODIDE) as stock:
        for _ in range(REOPENINGS + 1):
            with bench.app("#/hand") as page:
                page.locator(".verdict.won").wait_for()
                screens.append(page.evaluate("shown.screen"))
                verdicts.append(page.evaluate("shown.verdict"))
            with bench.browser() as browser:
                browser.pages[0].goto(stock.url)
                bare.append(browser.pages[0].evaluate(BARE_PYODIDE))
    # The first round only fills the browser's caches.
    screen, ours, theirs = (statistics.median(each[1:]) for each in (screens, verdicts, bare))
    words = f"Reopening: the screen in {screen:.2f} s, a verdict in {ours:.2f} s"
    peer = f"a bare loadPyodide() in {theirs:.2f} s: {ours / theirs:.2f} times"
    return judged(f"{words}; {peer}", ours <= 1.25 * theirs)


def _compare_times(bench: Bench, page: Page, title: str, photos: list[bytes]) -> bool:
    phone, laptop = [], []
    for photo in photos:
        phone.append(on_the_phone(page, photo)["seconds"])
        began = time.perf_counter()
        bench.on_the_laptop(photo)
        laptop.append(time.perf_counter() - began)
    ours, theirs = statistics.median(phone), statistics.median(laptop)
    words = (
        f"{len(photos)} {title}, median: {ours:.3f} s on the phone, {theirs:.3f} s on the laptop"
    )
    return judged(f"{words}: {ours / theirs:.1f} times", ours <= 5 * theirs)


def photos(bench: Bench) -> bool:
    large = phone_photos(bench.corpus)
    small = [photo.path.read_bytes() for photo in load_photos(bench.corpus, "unseen")[::3]]
    with bench.app() as page:
        bench.on_the_laptop(large[0])
        call_engine(page, "club.defaults", {})
        first = on_the_phone(page, large[0])["seconds"]
        print(f"The first photo, which also loads numpy and the models: {first:.1f} s")
        return all(
            [
                _compare_times(bench, page, "photos of 12 megapixels", large),
                _compare_times(bench, page, "`unseen` photos as they are", small),
            ]
        )


def _tab_process() -> psutil.Process:
    """The app's tab, which holds its workers too, is by far the largest of the renderers."""
    children = psutil.Process().children(recursive=True)
    living = [each for each in children if each.status() != psutil.STATUS_ZOMBIE]
    tabs = [each for each in living if "--type=renderer" in " ".join(each.cmdline())]
    return max(tabs, key=lambda each: each.memory_info().rss)


def _own_megabytes(process: psutil.Process) -> float:
    """All that is resident, but for the pages of the browser's own program files."""
    lines = Path(f"/proc/{process.pid}/status").read_text().splitlines()
    return sum(int(it.split()[1]) for it in lines if it.startswith(("RssAnon", "RssShmem"))) / 976.6


def memory(bench: Bench) -> bool:
    """Each photo is picked on the hand's screen, as a player would."""
    large, samples, stop = phone_photos(bench.corpus), list[float](), threading.Event()
    with bench.app("#/hand") as page:
        call_engine(page, "club.defaults", {})
        tab = _tab_process()

        def sample() -> None:
            while not stop.wait(0.01):
                samples.append(_own_megabytes(tab))

        sampler = threading.Thread(target=sample, daemon=True)
        sampler.start()
        camera = page.get_by_role("button", name=re.compile("^(Take a photo|Photo|Retake)$")).last
        camera.click()
        page.get_by_text("No live view").wait_for()  # from here on, it is the file picker
        settled = []
        for number in range(PHOTOS_FOR_MEMORY):
            file = bench.scratch / f"photo-{number % len(large)}.jpg"
            file.write_bytes(large[number % len(large)])
            with page.expect_file_chooser() as picker:
                camera.click()
            picker.value.set_files(file)
            page.locator(".reading").wait_for()
            page.locator(".photo-strip").wait_for()
            settled.append(_own_megabytes(tab))
        stop.set()
        sampler.join()
    words = (
        f"Memory over {PHOTOS_FOR_MEMORY} photos of 12 megapixels: {max(samples):.0f} MB at most"
    )
    trend = f"{settled[9]:.0f} MB after the tenth, {settled[-1]:.0f} after the last"
    return judged(f"{words} ({trend})", max(samples) < 400)


def _compare_exact(bench: Bench, page: Page, title: str, cases: list[Any], mark: Any) -> bool:
    phone = laptop = alike = 0
    for labelled in cases:
        game = "filipino" if getattr(labelled, "american", False) else "hong-kong"
        photo = labelled.path.read_bytes()
        ours, theirs = on_the_phone(page, photo, game)["body"], bench.on_the_laptop(photo, game)
        phone += mark(labelled, ours).exact
        laptop += mark(labelled, theirs).exact
        alike += ours["hand"] == theirs["hand"]
    words = f"Exact of {len(cases)} `{title}`: {phone} on the phone, {laptop} on the laptop"
    return judged(f"{words}; the same hand on {alike}", phone >= laptop - 2)


def exact(bench: Bench) -> bool:
    with bench.app() as page:
        return all(
            [
                _compare_exact(bench, page, "unseen", load_photos(bench.corpus, "unseen"), compare),
                _compare_exact(
                    bench, page, "strangers", load_strangers(bench.corpus), compare_stranger
                ),
            ]
        )


MEASURES: dict[str, Callable[[Bench], bool]] = {
    measure.__name__: measure for measure in (sizes, reopening, photos, memory, exact)
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", nargs="+", choices=MEASURES, default=list(MEASURES))
    parser.add_argument("--corpus", type=Path, default=ROOT.parent / "shared")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch, sync_playwright() as playwright:
        app = Path(scratch) / "app"
        build = [sys.executable, str(ROOT / "scripts" / "build_app.py"), str(app)]
        subprocess.run(build, check=True, stdout=subprocess.DEVNULL)
        with StaticHost(app) as host:
            bench = Bench(playwright, host, Path(scratch), arguments.corpus, Reader(open_ports()))
            with bench.app() as page:
                page.get_by_text("Works with no internet").wait_for()
            met = [MEASURES[name](bench) for name in arguments.only]
    print(f"Load average: {os.getloadavg()[1]:.1f} on {os.cpu_count()} cores")
    sys.exit(0 if all(met) else 1)


if __name__ == "__main__":
    main()
