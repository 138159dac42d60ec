"""Sets up .venv for the README's two commands. Once that is done it needs no network."""

import hashlib
import os
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
ENVIRONMENT = ROOT / ".venv"
PYTHON = ENVIRONMENT / ("Scripts/python.exe" if os.name == "nt" else "bin/python")


def set_up(extra: str = "") -> None:
    if sys.version_info < (3, 11):  # noqa: UP036 - this runs before anything checks the version
        sys.exit("The companion needs Python 3.11 or newer.")
    wanted = hashlib.sha256((ROOT / "pyproject.toml").read_bytes() + bytes(ROOT)).hexdigest()
    stamp = ENVIRONMENT / f"installed{extra}.txt"
    if PYTHON.exists() and stamp.exists() and stamp.read_text() == wanted:
        return
    print("Setting up. This needs the internet, once.", flush=True)
    try:
        venv.create(ENVIRONMENT, with_pip=True, symlinks=os.name != "nt")
    except (OSError, subprocess.CalledProcessError, SystemExit):
        sys.exit(f"Cannot create {ENVIRONMENT}. On Debian or Ubuntu, install python3-venv.")
    if subprocess.call([PYTHON, "-m", "pip", "install", "--quiet", "-e", f".{extra}"], cwd=ROOT):
        sys.exit("The set-up did not finish. Check the internet connection and run this again.")
    stamp.write_text(wanted)
    (ENVIRONMENT / "installed.txt").write_text(wanted)
