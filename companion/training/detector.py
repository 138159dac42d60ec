"""Trains the tile detector with ultralytics."""

import json
import os
import shutil
from collections.abc import Callable
from importlib.util import find_spec
from itertools import islice
from pathlib import Path
from typing import Any

import torch

from companion.training.data.detector_windows import WINDOW
from companion.training.load_exported import revive
from companion.training.precision import fast_floats
from companion.training.timebox import TimeBox

ARCHITECTURE = Path(__file__).with_name("tile_finder.yaml")
PEAK_RATE = 0.003


def checkpoint(work: Path) -> Path:
    return work / "detector" / "weights" / "last.pt"


def load_yolo(work: Path, source: Path) -> Any:
    """ultralytics reads its settings on import, and would otherwise reach for the network."""
    settings = (work / "ultralytics").resolve()
    (settings / "Ultralytics").mkdir(parents=True, exist_ok=True)
    matplotlib = find_spec("matplotlib")
    if matplotlib and matplotlib.origin:
        font = Path(matplotlib.origin).parent / "mpl-data/fonts/ttf/DejaVuSans.ttf"
        shutil.copy(font, settings / "Ultralytics" / "Arial.ttf")
    os.environ.update(YOLO_OFFLINE="true", YOLO_AUTOINSTALL="false", YOLO_CONFIG_DIR=str(settings))
    import ultralytics

    return ultralytics.YOLO(str(source), task="detect")


def _quickened(predict: Callable[..., Any]) -> Callable[..., Any]:
    """ultralytics keeps 16-bit floats for graphics cards. Its loss needs all 32 bits."""

    def quick(*args: Any, **options: Any) -> Any:
        with fast_floats():
            outputs = predict(*args, **options)
        return outputs | {name: outputs[name].float() for name in ("boxes", "scores")}

    return quick


def train(work: Path, minutes: float, seed: int, threads: int, start_from: Path | None) -> None:
    work = work.resolve()
    box = TimeBox(work / "detector", minutes, going_on=bool(start_from))
    if box.used_up:
        return
    data = work / "windows.yaml"
    splits = {"train": "train/windows", "val": "held-out/windows"}
    data.write_text(json.dumps({"path": str(work), "names": ["tile"], **splits}))
    resume = checkpoint(work).exists()
    yolo = load_yolo(work, checkpoint(work) if resume else ARCHITECTURE)

    def begin(trainer: Any) -> None:
        torch.set_num_threads(threads)
        if start_from and not resume:
            sample = torch.cat([batch["img"] for batch in islice(trainer.train_loader, 4)]) / 255
            revive(trainer.model, start_from / "detector.onnx", sample)
            trainer.ema.ema.load_state_dict(trainer.model.state_dict())
        trainer.model.to(memory_format=torch.channels_last)  # oneDNN's own layout: much faster
        trainer.model.predict = _quickened(trainer.model.predict)

    def step(trainer: Any) -> None:
        for group in trainer.optimizer.param_groups:
            group["lr"] = box.rate(PEAK_RATE)

    def check_time(trainer: Any) -> None:
        trainer.stop |= box.used_up

    yolo.add_callback("on_train_start", begin)
    yolo.add_callback("on_train_batch_start", step)
    yolo.add_callback("on_train_batch_end", check_time)
    yolo.add_callback("on_model_save", lambda _: box.save())
    yolo.train(
        data=str(data),
        project=str(work),
        name="detector",
        exist_ok=True,
        resume=resume,
        seed=seed,
        epochs=1000,  # the time box ends the run
        imgsz=WINDOW,
        batch=16,
        nbs=16,
        optimizer="AdamW",
        weight_decay=0.02,
        warmup_epochs=0,
        workers=0,
        amp=False,
        plots=False,
        deterministic=False,
        # The windows are already mosaics at chosen scales.
        mosaic=0.0,
        close_mosaic=0,
        scale=0.12,
        translate=0.04,
        hsv_h=0.04,
        hsv_s=0.5,
        hsv_v=0.3,
    )
