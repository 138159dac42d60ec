"""Writes the engine: Python, the companion and the models, in small compressed pieces.

A piece is named by its content, so a download that is cut off loses at most a few pieces, two
versions never share a name, and the host need compress nothing.
web/src/platforms/phone/engine/chunks.ts reads them.
"""

import gzip
import json
import sys
from pathlib import Path
from typing import Literal, TypedDict

from build_page import ROOT

from phone_build.archives import python_archives
from phone_build.runtime import ONNXRUNTIME, PYODIDE, digest, pyodide_info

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
    archives = python_archives()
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
        **_models(),
    }
    folder = app / "engine"
    folder.mkdir()
    return {
        "rules": {name: _write_pieces(data, folder) for name, data in rules.items()},
        "photos": {name: _write_pieces(data, folder) for name, data in photos.items()},
    }
