"""Writes what the licences ask for: their texts, and the source."""

import re
import zipfile
from pathlib import Path

from build_page import ROOT

from phone_build.archives import zipped
from phone_build.engine import Engine
from phone_build.runtime import ONNXRUNTIME, PYODIDE, version_of, wheel

SOURCE = (
    *("LICENSE", "README.md", "pyproject.toml", "companion", "datasets/README.md"),
    *("datasets/samples", "docs", "models/README.md", "models/manifest.json", "scripts", "web"),
)
BUILT = re.compile(r"(^|/)(__pycache__|node_modules|dist|dist-phone)(/|$)")

# Their packages carry no licence files, so these say where each one is.
RUNTIME_NOTICES = """\
Pyodide {pyodide}, unchanged. Mozilla Public License 2.0: https://mozilla.org/MPL/2.0/
Its source, which names the libraries that it is built with: https://github.com/pyodide/pyodide

CPython, within Pyodide. Its standard library is compiled, and unused modules are left out.
Copyright (c) 2001 Python Software Foundation; All Rights Reserved.
Python Software Foundation License Version 2: https://docs.python.org/3/license.html

ONNX Runtime Web {onnxruntime}, unchanged. Copyright (c) Microsoft Corporation.
MIT License, whose text stands below with Preact's, and at:
https://github.com/microsoft/onnxruntime/blob/main/LICENSE
https://github.com/microsoft/onnxruntime/blob/main/ThirdPartyNotices.txt
"""


def _source_files(place: Path) -> list[Path]:
    if BUILT.search(place.relative_to(ROOT).as_posix()):
        return []
    if place.is_file():
        return [place]
    return [file for child in place.iterdir() for file in _source_files(child)]


def write_source(app: Path, engine: Engine) -> None:
    """Writes source.zip. In place of the models it holds a script that takes them from the app."""
    files = [file for name in SOURCE for file in _source_files(ROOT / name)]
    tree = {file.relative_to(ROOT).as_posix(): file.read_bytes() for file in files}
    steps = ["# Run this here, with the app's address as its argument, to fetch the models."]
    for name, pieces in engine["photos"].items():
        if name.endswith(".onnx"):
            names = ",".join(piece["name"] for piece in pieces)
            steps.append(f'curl -fsS "$1/engine/{{{names}}}.bin" | gunzip > {name}')
    tree["models/fetch.sh"] = "\n".join([*steps, ""]).encode()
    (app / "source.zip").write_bytes(zipped(tree, zipfile.ZIP_DEFLATED))


def _wheel_licences(name: str) -> str:
    with zipfile.ZipFile(wheel(name)) as opened:
        paths = [
            path
            for path in opened.namelist()
            if re.search(r"\.dist-info/.*(LICENSE|COPYING)[^/]*$", path)
        ]
        return "\n\n".join(f"{path}\n\n{opened.read(path).decode()}" for path in paths)


def write_licences(app: Path) -> None:
    of_the_page = app / "static" / "licences.md"
    sections = [
        "Mahjong Table Companion. Its source is source.zip, beside this app.\n\n"
        + (ROOT / "LICENSE").read_text(encoding="utf-8"),
        RUNTIME_NOTICES.format(pyodide=version_of(PYODIDE), onnxruntime=version_of(ONNXRUNTIME)),
        *(_wheel_licences(name) for name in ("msgspec", "numpy", "polib")),
        of_the_page.read_text(encoding="utf-8"),
        (app / "offline-licences.md").read_text(encoding="utf-8"),
        (ROOT / "datasets" / "README.md").read_text(
            encoding="utf-8"
        ),  # what the models learnt from
    ]
    of_the_page.unlink()
    (app / "offline-licences.md").unlink()
    text = f"\n\n{'=' * 40}\n\n".join(sections)
    # With a byte order mark, since a host may not say that plain text is UTF-8.
    (app / "static" / "licences.txt").write_text(text, encoding="utf-8-sig")
