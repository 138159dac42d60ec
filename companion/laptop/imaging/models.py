"""The Models port, with onnxruntime. Each model is checked against the manifest as it loads."""

import hashlib
import json
import os
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, get_args

from companion.bundled import MODELS
from companion.errors import SetupError
from companion.laptop.imaging.pixels import OpenCvPixels
from companion.messages import Message, joined, say
from companion.vision.image.boxes import Floats
from companion.vision.ports import ModelName, Ports

MANIFEST = "manifest.json"
MOST_THREADS = 4


def fingerprint(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()


def _needs_repair(cause: Message) -> SetupError:
    repair = say(
        "vision.repair", "Reinstall the companion, or in a checkout run: git checkout -- models"
    )
    return SetupError(joined([cause, repair]))


def _session(file: Path, expected: str, threads: int) -> Any:
    os.environ["ORT_DISABLE_TELEMETRY"] = "1"  # it is read on import
    import onnxruntime

    data = file.read_bytes()
    if fingerprint(data) != expected:
        raise _needs_repair(
            say("vision.model_damaged", "The model {file} is damaged.", file=file.name)
        )
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = threads
    # Idle threads that spin would starve the other models, and the ledger.
    options.add_session_config_entry("session.intra_op.allow_spinning", "0")
    options.enable_mem_pattern = False  # every photo has another shape
    return onnxruntime.InferenceSession(data, options, providers=["CPUExecutionProvider"])


class OnnxModels:
    def __init__(self, folder: Path, threads: int) -> None:
        try:
            manifest = json.loads((folder / MANIFEST).read_text(encoding="utf-8"))
            self._sessions = {
                model: _session(
                    folder / manifest[model]["file"], manifest[model]["sha256"], threads
                )
                for model in get_args(ModelName)
            }
        except OSError as error:
            raise _needs_repair(
                say(
                    "vision.model_missing", "The model file {file} is missing.", file=error.filename
                )
            ) from None
        except (ValueError, KeyError, TypeError):
            raise _needs_repair(
                say("vision.manifest_damaged", "The models' {file} is damaged.", file=MANIFEST)
            ) from None

    async def run(self, model: ModelName, inputs: Mapping[str, Floats]) -> Sequence[Floats]:
        outputs: list[Floats] = self._sessions[model].run(None, dict(inputs))
        return outputs


def open_ports(folder: Path = MODELS, threads: int | None = None) -> Ports:
    threads = threads or min(os.cpu_count() or 1, MOST_THREADS)
    return Ports(OnnxModels(folder, threads), OpenCvPixels())
