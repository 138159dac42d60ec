"""Loads the ONNX models, after checking them against their manifest."""

import hashlib
import json
import os
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from companion.errors import SetupError

MANIFEST = "manifest.json"
_REPAIR = "Reinstall the companion, or in a checkout run: git checkout -- models"


@dataclass(frozen=True)
class Models:
    detector: Any
    classifier: Any
    classes: tuple[str, ...]


def fingerprint(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()


def _session(file: Path, expected: str, threads: int) -> Any:
    os.environ["ORT_DISABLE_TELEMETRY"] = "1"  # it is read on import
    import onnxruntime

    data = file.read_bytes()
    if fingerprint(data) != expected:
        raise SetupError(f"The model {file.name} is damaged. {_REPAIR}")
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = threads
    # Idle threads that spin would starve the other model, and the ledger.
    options.add_session_config_entry("session.intra_op.allow_spinning", "0")
    options.enable_mem_pattern = False  # every photo has another shape
    return onnxruntime.InferenceSession(data, options, providers=["CPUExecutionProvider"])


def load_models(folder: Path, threads: int | None = None) -> Models:
    threads = threads or min(os.cpu_count() or 1, 4)
    try:
        manifest = json.loads((folder / MANIFEST).read_text(encoding="utf-8"))
        detector, classifier = (
            _session(folder / manifest[stage]["file"], manifest[stage]["sha256"], threads)
            for stage in ("detector", "classifier")
        )
        return Models(detector, classifier, tuple(manifest["classifier"]["classes"]))
    except OSError as error:
        raise SetupError(f"The model file {error.filename} is missing. {_REPAIR}") from None
    except (ValueError, KeyError, TypeError):
        raise SetupError(f"The models' {MANIFEST} is damaged. {_REPAIR}") from None
