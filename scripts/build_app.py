"""Builds the app for a phone by itself: static files that work from any folder of an HTTPS host.

The first build needs the internet. docs/phone.md says how to publish the result.
"""

import argparse
import os
import shutil
import subprocess
import sys
import tempfile
import venv
from importlib.util import find_spec
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
TOOLS = ROOT / ".venv-app"
APP_FILES = {
    "engine",
    "index.html",
    "manifest.json",
    "offline.js",
    "preview.png",
    "source.zip",
    "static",
}


def run_with_tools() -> int:
    """Runs this script again, in an environment of its own that has what a build needs."""
    python = TOOLS / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
    stamp = TOOLS / "installed.txt"
    if not (python.exists() and stamp.exists()):
        print("Setting up. This needs the internet, once.", flush=True)
        try:
            venv.create(TOOLS, clear=True, with_pip=True, symlinks=os.name != "nt")
        except (OSError, subprocess.CalledProcessError, SystemExit):
            sys.exit(f"Cannot create {TOOLS}. On Debian or Ubuntu, install python3-venv.")
        install = ["-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
        if subprocess.call([python, *install, "--only-binary=:all:", "resvg-py"]):
            sys.exit("The set-up did not finish. Check the internet connection.")
        stamp.touch()
    return subprocess.call([python, __file__, *sys.argv[1:]])


def require_own_folder(folder: Path) -> None:
    """Exits if the build would overwrite files that are not an earlier build's."""
    if not folder.exists():
        return
    if not folder.is_dir():
        sys.exit(f"{folder} is a file. Name a folder for the app.")
    names = {path.name for path in folder.iterdir() if not path.name.startswith(".")}
    if names & APP_FILES and not {"engine", "offline.js"} <= names:
        clash = min(names & APP_FILES)
        sys.exit(f"{folder} holds a {clash} that is not this app's. Name a new or empty folder.")


def build(folder: Path, address: str) -> None:
    from phone_build import engine, link_preview, notices, runtime, shell

    runtime.fetch()
    with tempfile.TemporaryDirectory() as scratch:
        app = Path(scratch) / "app"
        shell.build_screens(app)
        link_preview.add_preview(app, address)
        pieces = engine.write_engine(app)
        notices.write_licences(app)
        notices.write_source(app, pieces)
        shell.make_installable(app, pieces)
        for name in ("engine", "static"):
            shutil.rmtree(folder / name, ignore_errors=True)
        shutil.copytree(app, folder, dirs_exist_ok=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "folder", nargs="?", type=Path, default=ROOT / "build" / "app", help="default: build/app"
    )
    parser.add_argument(
        "--address", default="", help="where it will be published, for a chat preview's picture"
    )
    arguments = parser.parse_args()
    folder = arguments.folder.resolve()
    require_own_folder(folder)
    if not (find_spec("pip") and find_spec("resvg_py") and sys.prefix != sys.base_prefix):
        sys.exit(run_with_tools())
    try:
        build(folder, arguments.address)
    except OSError as error:
        sys.exit(f"The app could not be written: {error}")
    print(f"The app is in {folder}. To try it at http://localhost:8000/, run:")
    print(f'  python3 -m http.server --bind 127.0.0.1 --directory "{folder}"')


if __name__ == "__main__":
    main()
