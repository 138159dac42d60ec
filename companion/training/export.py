"""Writes both models as ONNX, calibrated and free of local paths, with their manifest."""

import json
from pathlib import Path
from types import SimpleNamespace

import numpy as np
import onnx
import torch

from companion.training import classifier, detector
from companion.training.patches import varied
from companion.training.windows import WINDOW
from companion.vision.crops import CLASSES, CROP_SIZE, MARGIN, as_batch
from companion.vision.detect import TILE_SIZE
from companion.vision.geometry import Floats
from companion.vision.models import MANIFEST, fingerprint


def _held_out(work: Path) -> tuple[Floats, Floats]:
    """Degraded crops of the photos that were kept from training, and their classes."""
    pictures, labels, _ = classifier.load_patches(work / "held-out")
    rng = np.random.default_rng(0)
    return as_batch([varied(rng, picture) for picture in pictures]), labels


def _temperature(namer: classifier.TileNamer, crops: Floats, labels: Floats) -> float:
    """The divisor of the scores that makes their chances truest."""
    scores = torch.cat([namer(part)[0] for part in torch.from_numpy(crops).split(128)])
    truth = torch.from_numpy(labels)
    options = [step / 20 for step in range(8, 41)]
    return min(options, key=lambda t: float(torch.nn.functional.cross_entropy(scores / t, truth)))


def _quantise(file: Path, crops: Floats) -> None:
    """Eight bits, in place. The reduced range keeps processors without VNNI from saturating."""
    from onnxruntime import quantization

    batches = iter({"crops": crops[first::40]} for first in range(10))
    quantization.quantize_static(
        file,
        file,
        SimpleNamespace(get_next=lambda: next(batches, None)),
        per_channel=True,
        reduce_range=True,
        activation_type=quantization.QuantType.QUInt8,
        op_types_to_quantize=["Conv", "Add", "Relu", "MaxPool"],
    )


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
    crops, labels = _held_out(work)
    with torch.no_grad():
        temperature = _temperature(namer, crops, labels)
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
    _quantise(raw, crops)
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
