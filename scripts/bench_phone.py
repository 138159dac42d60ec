"""Measures the app for a phone by itself in Chromium, against peers in the same run.

With no arguments it measures everything. It fails if a figure misses its target. `--peer FILE` is
the stock YOLO11n, as for bench_photo.py.
"""

import argparse
import gzip
import json
import os
import subprocess
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path

from app_driver import StaticHost
from build_page import ROOT
from phone_bench.accuracy import exact
from phone_bench.harness import Bench, call, report
from phone_bench.memory import memory
from phone_bench.photo_speed import first_photo, photos
from phone_bench.reopening import reopening
from playwright.sync_api import sync_playwright


def sizes(bench: Bench) -> bool:
    """Adds up the engine's pieces as they are, and every other file as a host would compress it."""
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
    return report(f"{words} (the screens: {screens:.2f} MB)", first < 8 and everything < 25)


MEASURES: dict[str, Callable[[Bench], bool]] = {
    measure.__name__: measure for measure in (sizes, reopening, first_photo, photos, memory, exact)
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", nargs="+", choices=MEASURES, default=list(MEASURES))
    parser.add_argument("--corpus", type=Path, default=ROOT.parent / "shared")
    parser.add_argument("--peer", type=Path, default=ROOT / "runs" / "yolo11n.onnx")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch, sync_playwright() as playwright:
        app = Path(scratch) / "app"
        build = [sys.executable, str(ROOT / "scripts" / "build_app.py"), str(app)]
        subprocess.run(build, check=True, stdout=subprocess.DEVNULL)
        with StaticHost(app) as host:
            bench = Bench(playwright, host, Path(scratch), arguments.corpus, arguments.peer)
            with bench.app() as page:
                page.get_by_text("Works with no internet").wait_for()
                call(page, "club.defaults")  # by then the engine has started
                page.wait_for_timeout(2000)  # and saved its snapshot
            met = [MEASURES[name](bench) for name in arguments.only]
    print(f"Load average: {os.getloadavg()[1]:.1f} on {os.cpu_count()} cores")
    sys.exit(0 if all(met) else 1)


if __name__ == "__main__":
    main()
