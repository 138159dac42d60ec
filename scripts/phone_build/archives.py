"""Makes the zips of Python that the phone loads: trimmed, and compiled to bytecode."""

import io
import sys
import tempfile
import zipfile
from collections.abc import Mapping
from pathlib import Path, PurePosixPath

from build_page import ROOT, run_node

from phone_build.runtime import CACHE, PYODIDE, RUNTIME, digest, wheel

Tree = dict[str, bytes]  # files by their paths

# Large parts that nothing on a phone imports. tests/web/phone fails if something starts to.
UNUSED_STANDARD = """
    _pyrepl _pydatetime _pyio bdb cProfile configparser doctest email ftplib html http imaplib
    mailbox modulefinder multiprocessing optparse pdb pickletools plistlib poplib profile pstats
    pydoc smtplib socketserver sqlite3 tarfile trace unittest wave wsgiref xml xmlrpc zoneinfo
"""
USED_ENCODINGS = ("__init__", "aliases", "ascii", "cp437", "cp1252", "latin_1", "utf_", "unicode_")
UNUSED_NUMPY = "_pyinstaller doc f2py fft include polynomial random testing tests"
NOT_ON_A_PHONE = "__main__ __pycache__ camera cli laptop training"
LOADED_SUFFIXES = (".py", ".so", ".po", ".toml", ".json")


def _unzipped(archive: Path) -> Tree:
    with zipfile.ZipFile(archive) as opened:
        return {name: opened.read(name) for name in opened.namelist()}


def _trimmed(tree: Tree, unused: str) -> Tree:
    """Drops what is never loaded, and each module or folder that `unused` names."""
    kept = {}
    for name, data in tree.items():
        path = PurePosixPath(name)
        is_unused = set(path.with_suffix("").parts) & set(unused.split())
        if path.suffix in LOADED_SUFFIXES and not is_unused:
            kept[name] = data
    return kept


def _standard_library() -> Tree:
    unused = set(UNUSED_STANDARD.split())
    kept = {}
    for name, data in _unzipped(PYODIDE / "python_stdlib.zip").items():
        top, _, rest = name.removesuffix(".py").partition("/")
        is_unused_encoding = top == "encodings" and not rest.startswith(USED_ENCODINGS)
        if name.endswith(".py") and top not in unused and not is_unused_encoding:
            kept[name] = data
    return kept


def _companion() -> Tree:
    files = (file for file in (ROOT / "companion").rglob("*") if file.is_file())
    tree = {file.relative_to(ROOT).as_posix(): file.read_bytes() for file in files}
    return _trimmed(tree, NOT_ON_A_PHONE)


def zipped(tree: Mapping[str, bytes], compression: int = zipfile.ZIP_STORED) -> bytes:
    """Zips files reproducibly, so that an update fetches only what has changed."""
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name in sorted(tree):
            archive.writestr(zipfile.ZipInfo(name), tree[name], compression)
    return buffer.getvalue()


def _compiled(trees: Mapping[str, Tree]) -> dict[str, bytes]:
    with tempfile.TemporaryDirectory() as scratch:
        for archive, tree in trees.items():
            for name, data in tree.items():
                file = Path(scratch, archive, name)
                file.parent.mkdir(parents=True, exist_ok=True)
                file.write_bytes(data)
        if run_node(str(RUNTIME / "compile.mjs"), scratch):
            sys.exit("The Python for the phone could not be compiled.")
        archives = {}
        for archive in trees:
            folder = Path(scratch, archive)
            files = (file for file in folder.rglob("*") if file.is_file())
            tree = {file.relative_to(folder).as_posix(): file.read_bytes() for file in files}
            archives[archive] = zipped(tree)
        return archives


def python_archives() -> dict[str, bytes]:
    """Returns each zip by name. Only those whose source has changed are compiled again."""
    trees = {
        "stdlib": _standard_library(),
        "libraries": _trimmed(_unzipped(wheel("msgspec")) | _unzipped(wheel("polib")), ""),
        "numpy": _trimmed(_unzipped(wheel("numpy")), UNUSED_NUMPY),
        "companion": _companion(),
    }
    tools = (RUNTIME / "package-lock.json").read_bytes() + (RUNTIME / "compile.mjs").read_bytes()
    kept = {name: CACHE / f"{name}-{digest(tools + zipped(trees[name]))}.zip" for name in trees}
    stale = {name: tree for name, tree in trees.items() if not kept[name].exists()}
    if stale:
        for name, data in _compiled(stale).items():
            unfinished = kept[name].with_suffix(".part")
            unfinished.write_bytes(data)
            unfinished.replace(kept[name])
    for earlier in set(CACHE.glob("*.zip")) - set(kept.values()):
        earlier.unlink()
    return {name: file.read_bytes() for name, file in kept.items()}
