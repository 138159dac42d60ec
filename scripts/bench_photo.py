"""Times reading 12-megapixel JPEGs, against a full decode and a stock YOLO11n.

`--peer FILE` is that YOLO11n as ONNX. If the file is absent it is exported, which needs the
`train` extra; its weights are random, which does not change its speed.
"""

import argparse
import io
import os
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from contextlib import closing
from pathlib import Path

import cv2
import numpy as np

from companion.coroutines import run_sync
from companion.laptop.context import Laptop
from companion.laptop.http.app import create_app
from companion.laptop.imaging.draw_outlines import encoded
from companion.laptop.imaging.models import open_ports
from companion.training.data.corpus import load_photos
from companion.training.measures.accuracy import HAND_SCENES
from companion.vision.pipeline import Reader

# Run in a process of its own, so that the peak is the pipeline's alone.
MEMORY = """
import sys
from companion.cli import main
main(["read", *sys.argv[1:]])
print(*(line for line in open("/proc/self/status") if "VmHWM" in line))
"""


def phone_photos(corpus: Path) -> list[bytes]:
    """Hand photos enlarged to 4032 by 3024, with grain so that they weigh what a phone's do."""
    grain = np.random.default_rng(0).integers(0, 12, (3024, 4032, 1), np.uint8).repeat(3, axis=2)
    photos = [photo for photo in load_photos(corpus, "unseen") if photo.scene in HAND_SCENES][::3]
    large = (cv2.resize(photo.pixels()[80:560], (4032, 3024)) for photo in photos)
    return [encoded(cv2.add(image, grain), quality=92) for image in large]


def export_peer(file: Path) -> None:
    """Writes a stock 42-class YOLO11n at 640 pixels."""
    settings = file.parent.resolve() / "ultralytics"
    (settings / "Ultralytics").mkdir(parents=True, exist_ok=True)
    # ultralytics reads these on import, and would otherwise reach for the network.
    os.environ.update(YOLO_OFFLINE="true", YOLO_AUTOINSTALL="false", YOLO_CONFIG_DIR=str(settings))
    from ultralytics import YOLO

    yolo = YOLO("yolo11n.yaml", task="detect")
    stock, yolo.model = yolo.model, type(yolo.model)("yolo11n.yaml", nc=42)
    yolo.model.args, yolo.model.task = stock.args, stock.task
    Path(yolo.export(format="onnx", imgsz=640)).replace(file)


def peer(file: Path) -> Callable[[bytes], object]:
    import onnxruntime  # after open_ports has switched its telemetry off

    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = min(os.cpu_count() or 1, 4)
    session = onnxruntime.InferenceSession(file, options)

    def read(data: bytes) -> object:
        image = np.asarray(cv2.imdecode(np.frombuffer(data, np.uint8), cv2.IMREAD_COLOR))
        boxed = cv2.copyMakeBorder(cv2.resize(image, (640, 480)), 80, 80, 0, 0, cv2.BORDER_CONSTANT)
        return session.run(None, {"images": cv2.dnn.blobFromImage(boxed, 1 / 255, swapRB=True)})

    return read


def race(ways: dict[str, Callable[[bytes], object]], photos: list[bytes]) -> dict[str, float]:
    """Each way's mean time. They take turns, so that a busy machine slows them all alike."""
    times: dict[str, list[float]] = {name: [] for name in ways}
    for data in photos[:1] + photos * 3:
        for name, read in ways.items():
            start = time.perf_counter()
            read(data)
            times[name].append((time.perf_counter() - start) * 1e3)
    means = {name: statistics.mean(taken[1:]) for name, taken in times.items()}
    for name, taken in times.items():
        print(f"{name}: mean {means[name]:.0f} ms, slowest {max(taken[1:]):.0f} ms")
    return means


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--corpus", type=Path, default=Path("../shared"))
    parser.add_argument("--peer", type=Path, default=Path("runs/yolo11n.onnx"))
    args = parser.parse_args()
    if not args.peer.exists():
        export_peer(args.peer)
    photos, reader = phone_photos(args.corpus), Reader(open_ports())
    print(f"{len(photos)} photos of {statistics.mean(map(len, photos)) / 1e6:.1f} MB")
    with tempfile.TemporaryDirectory() as folder, closing(Laptop(Path(folder))) as laptop:
        post = create_app(laptop).test_client().post
        means = race(
            {
                "whole pipeline": lambda data: run_sync(reader.read(run_sync(reader.open(data)))),
                "POST /api/read": lambda data: post(
                    "/api/read", data={"photo": (io.BytesIO(data), "a")}
                ),
                "decode and YOLO11n": peer(args.peer),
            },
            photos,
        )
        print(f"ours / peer: {means['whole pipeline'] / means['decode and YOLO11n']:.2f}")
        files = [Path(folder, f"{number}.jpg") for number in range(len(photos))]
        for file, data in zip(files, photos, strict=True):
            file.write_bytes(data)
        said = subprocess.check_output([sys.executable, "-c", MEMORY, *files], text=True)
    print(f"peak memory: {int(said.split()[-2]) / 1000:.0f} MB")


if __name__ == "__main__":
    main()
