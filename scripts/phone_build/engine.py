"""Writes the engine: Python, the companion and the models, in small compressed pieces.

A piece is named by its content, so a download that is cut off loses at most a few pieces, two
versions never share a name, and the host need compress nothing.
web/src/platforms/phone/engine/pieces.ts reads them.
"""

import gzip
import json
import sys
import tempfile
from pathlib import Path
from typing import Literal, TypedDict

from build_page import ROOT, run_node

from phone_build.archives import python_archives
from phone_build.runtime import CACHE, ONNXRUNTIME, PYODIDE, RUNTIME, digest, pyodide_info

PIECE_BYTES = 512 * 1024  # before compression
NAME_LENGTH = 24


class Piece(TypedDict):
    name: str
    bytes: int


# A keyed hand needs only "rules". Each part lists its files, and each file its pieces.
Engine = dict[Literal["rules", "photos"], dict[str, list[Piece]]]


def _models() -> dict[str, bytes]:
    manifest = json.loads((ROOT / "models" / "manifest.json").read_text(encoding="utf-8"))
    models = {}
    for name, model in manifest.items():
        if isinstance(model, dict) and "file" in model:
            data = (ROOT / "models" / model["file"]).read_bytes()
            if digest(data) != model["sha256"]:
                sys.exit(f"models/{model['file']} is damaged. Run: git checkout -- models")
            models[f"{name}.onnx"] = data
    return models


def _self_test(models: dict[str, bytes]) -> bytes:
    """Returns the answers that a phone must get from these models. It is cached between builds."""
    script = RUNTIME / "self-test.mjs"
    sources = [script.read_bytes(), (RUNTIME / "package-lock.json").read_bytes(), *models.values()]
    cached = CACHE / f"self-test-{digest(b''.join(sources))}.json"
    if cached.exists():
        return cached.read_bytes()
    with tempfile.TemporaryDirectory(dir=CACHE) as scratch:
        for name, data in models.items():
            Path(scratch, name).write_bytes(data)
        if run_node(str(script), scratch):
            sys.exit("The models could not be run in onnxruntime-web.")
        Path(scratch, "self-test.json").replace(cached)
    return cached.read_bytes()


def _write_pieces(data: bytes, folder: Path) -> list[Piece]:
    pieces = []
    for start in range(0, len(data), PIECE_BYTES):
        piece = data[start : start + PIECE_BYTES]
        name, packed = digest(piece)[:NAME_LENGTH], gzip.compress(piece, compresslevel=6, mtime=0)
        # Not ".gz", which some hosts would have the browser unpack on the way.
        (folder / f"{name}.bin").write_bytes(packed)
        pieces.append(Piece(name=name, bytes=len(packed)))
    return pieces


def write_engine(app: Path) -> Engine:
    """Writes the pieces under the app's folder, and returns the list of them."""
    archives, models = python_archives(), _models()
    rules = {
        "pyodide.mjs": (PYODIDE / "pyodide.mjs").read_bytes(),
        "pyodide.asm.mjs": (PYODIDE / "pyodide.asm.mjs").read_bytes(),
        "pyodide.asm.wasm": (PYODIDE / "pyodide.asm.wasm").read_bytes(),
        "pyodide-lock.json": json.dumps({"info": pyodide_info(), "packages": {}}).encode(),
        "python_stdlib.zip": archives["stdlib"],
        "libraries.zip": archives["libraries"],
        "companion.zip": archives["companion"],
    }
    photos = {
        "numpy.zip": archives["numpy"],
        "ort.mjs": (ONNXRUNTIME / "dist" / "ort.wasm.bundle.min.mjs").read_bytes(),
        "ort.wasm": (ONNXRUNTIME / "dist" / "ort-wasm-simd-threaded.wasm").read_bytes(),
        "self-test.json": _self_test(models),
        **models,
    }
    folder = app / "engine"
    folder.mkdir()
    return {
        "rules": {name: _write_pieces(data, folder) for name, data in rules.items()},
        "photos": {name: _write_pieces(data, folder) for name, data in photos.items()},
    }
