"""Writes the trained models as ONNX, calibrated and free of local paths, with their manifest."""

import json
import shutil
from collections.abc import Sequence
from pathlib import Path
from types import SimpleNamespace

import numpy as np
import onnx
import torch
from torch import Tensor

from companion.laptop.imaging.models import MANIFEST, fingerprint
from companion.training import classifier, detector, numerals, owners
from companion.training.data.classifier_patches import varied
from companion.training.data.detector_windows import shrunk
from companion.training.data.scene_files import load_scenes
from companion.training.synthetic.numbered import load_faces
from companion.vision.classify.classes import CLASSES
from companion.vision.classify.classifier import CROP_SIZE, MARGIN, QUICK_SIZE, as_batch
from companion.vision.detect.find_boxes import TILE_SIZE
from companion.vision.image.boxes import Floats
from companion.vision.layout.owner_features import PAIR_FEATURES, TILE_FEATURES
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


def _quantise(file: Path, inputs: list[dict[str, Floats]], left_out: Sequence[str] = ()) -> None:
    """Rewrites a model in 8 bits. The reduced range keeps CPUs without VNNI from saturating."""
    from onnxruntime import quantization

    batches = iter(inputs)
    quantization.quantize_static(
        file,
        file,
        SimpleNamespace(get_next=lambda: next(batches, None)),
        per_channel=True,
        reduce_range=True,
        activation_type=quantization.QuantType.QUInt8,
        op_types_to_quantize=["Conv", "Add", "Relu", "MaxPool", "Concat", "Resize"],
        nodes_to_exclude=list(left_out),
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
    """The last layer of each output stays in floats, since corners need more than 8 bits."""
    rng, scenes = np.random.default_rng(0), [shrunk(it) for it in load_scenes(work / "held-out")]
    windows = (detector.any_windows(rng, scenes[first::10]) for first in range(10))
    samples = [detector.as_images(it).contiguous() for it in windows]
    names = ["images", "scores", "codes"]
    torch.onnx.export(
        detector.load_net(work).eval(),
        (samples[0][:1],),
        file,
        input_names=names[:1],
        output_names=names[1:],
        dynamic_axes={
            "images": {0: "count", 2: "height", 3: "width"},
            **{name: {0: "count", 2: "rows", 3: "columns"} for name in names[1:]},
        },
        opset_version=17,
        dynamo=False,
    )
    last = [node.name for node in onnx.load(file).graph.node if node.output[0] in names]
    _quantise(file, [{"images": it.numpy()} for it in samples], last)
    return _save(onnx.load(file), file) | {"tile_size": TILE_SIZE}


def _classifier(work: Path, file: Path) -> Entry:
    """Calibrated on degraded crops of the photos and scenes that were kept from training."""
    namer, rng = classifier.load_namer(work).eval(), np.random.default_rng(0)
    patches = classifier.load_patches(work / "held-out")
    crops = as_batch(np.stack([varied(rng, it, side=QUICK_SIZE) for it in patches.pictures]))
    scores = torch.cat([namer(part)[0] for part in torch.from_numpy(crops).split(128)])
    temperature = _calibrate(namer.head, scores, torch.from_numpy(patches.labels))
    names = ["crops", "scores", "embeddings"]
    torch.onnx.export(
        namer,
        (torch.zeros(2, 3, CROP_SIZE, CROP_SIZE),),
        file,
        input_names=names[:1],
        output_names=names[1:],
        dynamic_axes={name: {0: "count"} for name in names}
        | {"crops": {0: "count", 2: "height", 3: "width"}},
        opset_version=17,
        dynamo=False,
    )
    _quantise(file, [{"crops": crops[first::40]} for first in range(10)])
    facts = {"input_sizes": [QUICK_SIZE, CROP_SIZE], "margin": MARGIN, "temperature": temperature}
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
        (torch.ones(1, 5, TILE_FEATURES), torch.ones(1, 5, 5, PAIR_FEATURES)),
        file,
        input_names=["tiles", "pairs"],
        output_names=["scores", "guesses"],
        dynamic_axes={"tiles": {1: "count"}, "pairs": {1: "count", 2: "count"}},
        opset_version=17,
        dynamo=False,
    )
    return _save(onnx.load(file), file) | {"temperature": temperature, "roles": ROLES}


def export(work: Path, out: Path, others_from: Path) -> None:
    """Writes every model to `out`. One that was not trained under `work` is copied."""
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
