"""Measures the tab's peak memory while photos are picked on the hand's screen. Linux only."""

import re
import threading
from pathlib import Path

import psutil
from bench_photo import phone_photos

from phone_bench.harness import Bench, call, report

PHOTOS = 50
USE_THE_CAMERA_APP = 'localStorage["v1:camera-app"] = "true";'
NO_REDUCED_DECODING = "delete self.ImageDecoder;"  # as in Safari, and Chrome before 138


def _tab_process() -> psutil.Process:
    """Finds the app's tab, which holds its workers too. It is by far the largest renderer."""
    children = psutil.Process().children(recursive=True)
    living = [each for each in children if each.status() != psutil.STATUS_ZOMBIE]
    tabs = [each for each in living if "--type=renderer" in " ".join(each.cmdline())]
    return max(tabs, key=lambda each: each.memory_info().rss)


def _megabytes(process: psutil.Process) -> float:
    """Returns all that is resident, but for the pages of the browser's own program files."""
    lines = Path(f"/proc/{process.pid}/status").read_text().splitlines()
    kibibytes = [int(it.split()[1]) for it in lines if it.startswith(("RssAnon", "RssShmem"))]
    return sum(kibibytes) * 1024 / 1e6


def _measure(bench: Bench, files: list[Path], title: str, script: str, target: int) -> bool:
    samples, after_each, stop = list[float](), list[float](), threading.Event()
    with bench.app("#/hand", USE_THE_CAMERA_APP + script) as page:
        call(page, "club.defaults")
        page.workers[0].evaluate(script)
        tab = _tab_process()

        def sample() -> None:
            while not stop.wait(0.01):
                samples.append(_megabytes(tab))

        sampler = threading.Thread(target=sample, daemon=True)
        sampler.start()
        camera = page.get_by_role("button", name=re.compile("^(Take a photo|Photo|Retake)$")).last
        for number in range(PHOTOS):
            with page.expect_file_chooser() as picker:
                camera.click()
            picker.value.set_files(files[number % len(files)])
            page.locator(".reading").wait_for()
            page.locator(".photo-strip").wait_for()
            after_each.append(_megabytes(tab))
        stop.set()
        sampler.join()
    words = f"Memory over {PHOTOS} photos of 12 megapixels, {title}: {max(samples):.0f} MB at most"
    trend = f"{after_each[9]:.0f} MB after the tenth, {after_each[-1]:.0f} after the last"
    return report(f"{words} ({trend})", max(samples) <= target)


def memory(bench: Bench) -> bool:
    files = []
    for number, photo in enumerate(phone_photos(bench.corpus)):
        files.append(bench.scratch / f"photo-{number}.jpg")
        files[-1].write_bytes(photo)
    results = [
        _measure(bench, files, "with reduced decoding", "", 350),
        _measure(bench, files, "without it", NO_REDUCED_DECODING, 450),
    ]
    return all(results)
