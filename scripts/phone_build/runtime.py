"""Fetches Pyodide, onnxruntime-web and the wheels that web/runtime pins. Once each."""

import hashlib
import json
import shutil
import subprocess
import sys
from pathlib import Path

from build_page import ROOT, WEB, run_node

RUNTIME = WEB / "runtime"
PYODIDE = RUNTIME / "node_modules" / "pyodide"
ONNXRUNTIME = RUNTIME / "node_modules" / "onnxruntime-web"
CACHE = ROOT / "build" / "app-cache"
WHEELS = CACHE / "wheels"


def digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()


def _is_current(stamp: Path, pins: Path) -> bool:
    return stamp.exists() and stamp.read_bytes() == pins.read_bytes()


def _fetch_packages() -> None:
    stamp, pins = RUNTIME / "node_modules" / ".installed", RUNTIME / "package-lock.json"
    if _is_current(stamp, pins):
        return
    quietly = ["--no-audit", "--no-fund", "--ignore-scripts", "--loglevel=error"]
    if run_node("npm", "ci", "--prefix", str(RUNTIME), *quietly):
        sys.exit("Pyodide and onnxruntime-web could not be fetched. Check the internet connection.")
    shutil.copyfile(pins, stamp)


def pyodide_info() -> dict[str, str]:
    """Returns Pyodide's description of itself, with its Python's version and its ABI."""
    lock = json.loads((PYODIDE / "pyodide-lock.json").read_text(encoding="utf-8"))
    return dict(lock["info"])


def _fetch_wheels() -> None:
    stamp, pins = WHEELS / ".installed", RUNTIME / "wheels.txt"
    if _is_current(stamp, pins):
        return
    shutil.rmtree(WHEELS, ignore_errors=True)
    pyodide = pyodide_info()
    command = [
        *(sys.executable, "-m", "pip", "download", "--quiet", "--disable-pip-version-check"),
        *("--no-deps", "--only-binary=:all:", "--require-hashes"),
        f"--platform=pyemscripten_{pyodide['abi_version']}_wasm32",
        f"--python-version={pyodide['python']}",
        f"--requirement={pins}",
        f"--dest={WHEELS}",
    ]
    if subprocess.call(command):
        sys.exit(f"The wheels in {pins} could not be fetched. Check the internet connection.")
    shutil.copyfile(pins, stamp)


def fetch() -> None:
    _fetch_packages()
    _fetch_wheels()


def wheel(name: str) -> Path:
    return next(WHEELS.glob(f"{name}-*.whl"))


def version_of(package: Path) -> str:
    return str(json.loads((package / "package.json").read_text(encoding="utf-8"))["version"])


def versions() -> str:
    """Names each runtime and wheel with its version, for a bug report."""
    packages = [f"{package.name} {version_of(package)}" for package in (PYODIDE, ONNXRUNTIME)]
    wheels = [" ".join(file.name.split("-")[:2]) for file in sorted(WHEELS.glob("*.whl"))]
    return ", ".join([*packages, *wheels])
