"""Writes both models as ONNX, calibrated and free of local paths, with their manifest."""

import json
from pathlib import Path

import numpy as np
import onnx
import torch

from companion.training import classifier, detector
from companion.training.patches import varied
from companion.training.windows import WINDOW
from companion.vision.crops import CLASSES, CROP_SIZE, MARGIN, as_batch
from companion.vision.detect import TILE_SIZE
from companion.vision.models import MANIFEST, fingerprint


def _temperature(namer: classifier.TileNamer, work: Path) -> float:
    """The divisor of the scores that best fits degraded crops of the held-out photos."""
    pictures, labels, _ = classifier.load_patches(work / "held-out")
    rng = np.random.default_rng(0)
    batch = torch.from_numpy(as_batch([varied(rng, picture) for picture in pictures]))
    scores = torch.cat([namer(part)[0] for part in batch.split(128)])
    truth = torch.from_numpy(labels)
    options = [step / 20 for step in range(8, 41)]
    return min(options, key=lambda t: float(torch.nn.functional.cross_entropy(scores / t, truth)))


def _save(model: onnx.ModelProto, file: Path) -> dict[str, object]:
    del model.metadata_props[:]
    for node in model.graph.node:
        node.doc_string = ""
        del node.metadata_props[:]
    data = model.SerializeToString()
    file.write_bytes(data)
    return {"file": file.name, "sha256": fingerprint(data)}


def export(work: Path, out: Path) -> None:
    out.mkdir(parents=True, exist_ok=True)
    yolo = detector.load_yolo(work, detector.checkpoint(work))
    finder = onnx.load(yolo.export(format="onnx", imgsz=WINDOW, dynamic=True, opset=17))
    namer = classifier.load_namer(work).eval()
    with torch.no_grad():
        temperature = _temperature(namer, work)
        namer.head.weight /= temperature
        namer.head.bias /= temperature
    raw = work / "classifier" / "last.onnx"
    names = ["crops", "scores", "embeddings"]
    torch.onnx.export(
        namer,
        (torch.zeros(2, 3, CROP_SIZE, CROP_SIZE),),
        raw,
        input_names=names[:1],
        output_names=names[1:],
        dynamic_axes={name: {0: "count"} for name in names},
        opset_version=17,
        dynamo=False,
    )
    manifest = {
        "format": 1,
        "detector": _save(finder, out / "detector.onnx") | {"tile_size": TILE_SIZE},
        "classifier": _save(onnx.load(raw), out / "classifier.onnx")
        | {
            "input_size": CROP_SIZE,
            "margin": MARGIN,
            "temperature": temperature,
            "classes": CLASSES,
        },
    }
    (out / MANIFEST).write_text(json.dumps(manifest, indent=1) + "\n")
