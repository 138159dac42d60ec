"""Times reading 12-megapixel photos: the first against later ones, and all against YOLO11n."""

import shutil
import statistics
import time

from app_driver import StaticHost
from bench_photo import export_peer, phone_photos
from phone_build.runtime import ONNXRUNTIME

from phone_bench.harness import Bench, call, report, start_table

FIRST_PHOTO_TARGET, PEER_TARGET = 1.3, 0.7
SECONDS_AT_THE_TABLE = 10
FIRST_PHOTO_ROUNDS = 3
LATER_READS = 3
PEER_FILES = ("ort.wasm.bundle.min.mjs", "ort-wasm-simd-threaded.wasm")
START_PEER = """async () => {
  window.ort = await import("./ort.wasm.bundle.min.mjs");
  ort.env.wasm.numThreads = 1;
  window.session = await ort.InferenceSession.create("./peer.onnx");
}"""
# A full decode, a letterbox to 640 pixels, and the model. Its boxes are not even sorted out.
RUN_PEER = """async (name) => {
  const file = await (await fetch(name)).blob();
  const began = performance.now();
  const bitmap = await createImageBitmap(file);
  const canvas = new OffscreenCanvas(640, 640).getContext("2d", { willReadFrequently: true });
  canvas.drawImage(bitmap, 0, 80, 640, 480);
  bitmap.close();
  const { data } = canvas.getImageData(0, 0, 640, 640);
  const area = 640 * 640;
  const planes = new Float32Array(3 * area);
  for (let plane = 0; plane < 3; plane++) {
    for (let at = 0; at < area; at++) planes[plane * area + at] = data[at * 4 + plane] / 255;
  }
  await session.run({ images: new ort.Tensor("float32", planes, [1, 3, 640, 640]) });
  return (performance.now() - began) / 1000;
}"""


def first_photo(bench: Bench) -> bool:
    """Reopens the app at a table, waits, and then reads one photo several times over."""
    with bench.app() as page:
        table = start_table(page)
    firsts, laters = [], []
    for photo in phone_photos(bench.corpus)[:FIRST_PHOTO_ROUNDS]:
        with bench.app(table) as page:
            page.locator(".seating").wait_for()
            time.sleep(SECONDS_AT_THE_TABLE)
            times = [call(page, "photos.read", photo)["seconds"] for _ in range(1 + LATER_READS)]
        firsts.append(times[0])
        laters.append(statistics.median(times[1:]))
    first, later = statistics.mean(firsts), statistics.mean(laters)
    words = f"The first photo, {SECONDS_AT_THE_TABLE} s after reaching a table: {first:.2f} s"
    ratio = first / later
    return report(f"{words}; later, {later:.2f} s: {ratio:.2f} times", ratio <= FIRST_PHOTO_TARGET)


def photos(bench: Bench) -> bool:
    """Races the app against a full decode and a stock YOLO11n. They take turns, on one thread."""
    if not bench.peer_model.exists():
        export_peer(bench.peer_model)
    large, folder = phone_photos(bench.corpus), bench.scratch / "peer"
    folder.mkdir()
    shutil.copyfile(bench.peer_model, folder / "peer.onnx")
    for name in PEER_FILES:
        shutil.copyfile(ONNXRUNTIME / "dist" / name, folder / name)

    our_times: list[float] = []
    peer_times: list[float] = []
    with bench.app() as page, StaticHost(folder) as peer_host:
        peer = page.context.new_page()
        peer.goto(peer_host.url)
        peer.evaluate(START_PEER)
        for photo in large[:1] + large:
            (folder / f"{len(our_times)}.jpg").write_bytes(photo)
            peer.bring_to_front()
            peer_times.append(peer.evaluate(RUN_PEER, f"{len(our_times)}.jpg"))
            page.bring_to_front()
            our_times.append(call(page, "photos.read", photo)["seconds"])
    # The first round loads the models.
    ours, theirs = statistics.mean(our_times[1:]), statistics.mean(peer_times[1:])
    words = f"{len(large)} photos of 12 megapixels, mean: {ours:.2f} s"
    against = f"a full decode and YOLO11n, {theirs:.2f} s: {ours / theirs:.2f} times"
    return report(f"{words}; {against}", ours <= PEER_TARGET * theirs)
