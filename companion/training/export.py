"""Writes the trained models as ONNX, calibrated and free of local paths, with their manifest."""

import json
import shutil
from pathlib import Path
from types import SimpleNamespace

import numpy as np
import onnx
import torch
from torch import Tensor

from companion.laptop.imaging.models import MANIFEST, fingerprint
from companion.training import classifier, detector, numerals, owners
from companion.training.data.classifier_patches import varied
from companion.training.data.detector_windows import WINDOW
from companion.training.synthetic.numbered import load_faces
from companion.vision.classify.classes import CLASSES
from companion.vision.classify.classifier import CROP_SIZE, MARGIN, as_batch
from companion.vision.detect.find_boxes import TILE_SIZE
from companion.vision.image.boxes import Floats
from companion.vision.layout.owner_features import PAIR_CLUES, TILE_CLUES
from companion.vision.layout.owners import ROLES

Entry = dict[str, object]
CALIBRATION_CROPS = 1000
CALIBRATION_SEED, CALIBRATION_BATCHES = [0], 60


def _calibrate(head: torch.nn.Module, scores: Tensor, truth: Tensor) -> float:
    """Divides the head by the temperature that makes its chances truest, and gives that."""
    options = [step / 20 for step in range(8, 41)]
    best = min(options, key=lambda t: float(torch.nn.functional.cross_entropy(scores / t, truth)))
    head.weight /= best
    head.bias /= best
    return best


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


def _save(model: onnx.ModelProto, file: Path) -> Entry:
    del model.metadata_props[:]
    for node in model.graph.node:
        node.doc_string = ""
        del node.metadata_props[:]
    data = model.SerializeToString()
    file.write_bytes(data)
    return {"file": file.name, "sha256": fingerprint(data)}


def _detector(work: Path, file: Path) -> Entry:
    yolo = detector.load_yolo(work, detector.checkpoint(work))
    model = onnx.load(yolo.export(format="onnx", imgsz=WINDOW, dynamic=True, opset=17))
    return _save(model, file) | {"tile_size": TILE_SIZE}


def _classifier(work: Path, file: Path) -> Entry:
    """Calibrated on degraded crops of the photos and scenes that were kept from training."""
    namer, rng = classifier.load_namer(work).eval(), np.random.default_rng(0)
    pictures, labels, _ = classifier.load_patches(work / "held-out")
    crops = as_batch(np.stack([varied(rng, picture) for picture in pictures]))
    scores = torch.cat([namer(part)[0] for part in torch.from_numpy(crops).split(128)])
    temperature = _calibrate(namer.head, scores, torch.from_numpy(labels))
    names = ["crops", "scores", "embeddings"]
    torch.onnx.export(
        namer,
        (torch.zeros(2, 3, CROP_SIZE, CROP_SIZE),),
        file,
        input_names=names[:1],
        output_names=names[1:],
        dynamic_axes={name: {0: "count"} for name in names},
        opset_version=17,
        dynamo=False,
    )
    _quantise(file, crops)
    facts = {"input_size": CROP_SIZE, "margin": MARGIN, "temperature": temperature}
    return _save(onnx.load(file), file) | facts | {"classes": CLASSES}


def _numerals(work: Path, file: Path) -> Entry:
    net = numerals.load_net(work).eval()
    crops, truth, _ = numerals.rendered(
        np.random.default_rng(0), load_faces(work), CALIBRATION_CROPS
    )
    scores = torch.cat([net(part)[0] for part in torch.from_numpy(as_batch(crops)).split(128)])
    temperature = _calibrate(net.head, scores, truth)
    torch.onnx.export(
        net,
        (torch.from_numpy(as_batch(crops[:2])),),
        file,
        input_names=["crops"],
        output_names=["scores", "looks"],
        dynamic_axes={name: {0: "count"} for name in ("crops", "scores", "looks")},
        opset_version=17,
        dynamo=False,
    )
    return _save(onnx.load(file), file) | {"input_size": crops.shape[1], "temperature": temperature}


def _owners(work: Path, file: Path) -> Entry:
    net = owners.load_net(work).eval()
    batches = owners.simulated(CALIBRATION_SEED, CALIBRATION_BATCHES)
    scores, _, truth = map(
        torch.cat, zip(*(owners.scores_of(net, it) for it in batches), strict=True)
    )
    temperature = _calibrate(net.head[-1], scores, truth)
    torch.onnx.export(
        net,
        (torch.ones(1, 5, TILE_CLUES), torch.ones(1, 5, 5, PAIR_CLUES)),
        file,
        input_names=["tiles", "pairs"],
        output_names=["scores", "guesses"],
        dynamic_axes={"tiles": {1: "count"}, "pairs": {1: "count", 2: "count"}},
        opset_version=17,
        dynamo=False,
    )
    return _save(onnx.load(file), file) | {"temperature": temperature, "roles": ROLES}


def export(work: Path, out: Path, others_from: Path) -> None:
    """A model that was not trained under `work` is copied from the folder `others_from`."""
    out.mkdir(parents=True, exist_ok=True)
    manifest = json.loads((others_from / MANIFEST).read_text(encoding="utf-8"))
    for name, checkpoint, write in (
        ("detector", detector.checkpoint(work), _detector),
        ("classifier", classifier.checkpoint(work), _classifier),
        ("numerals", numerals.checkpoint(work), _numerals),
        ("owners", owners.checkpoint(work), _owners),
    ):
        file = out / f"{name}.onnx"
        if checkpoint.exists():
            with torch.no_grad():
                manifest[name] = write(work, file)
        elif not out.samefile(others_from):
            shutil.copy(others_from / file.name, file)
    (out / MANIFEST).write_text(json.dumps(manifest, indent=1) + "\n")
