"""Finds the project's own files, in a wheel or in a checkout."""

from pathlib import Path

_PACKAGE = Path(__file__).parent
_ROOT = _PACKAGE / "_bundled" if (_PACKAGE / "_bundled").is_dir() else _PACKAGE.parent

MODELS = _ROOT / "models"
WEB = _ROOT / "web" / "dist"
SAMPLE_PHOTO = _ROOT / "datasets" / "samples" / "sample.jpg"
TILE_FACES = _ROOT / "datasets" / "samples" / "faces.svg"
