"""Sets up .venv for the README's two commands. Once that is done it needs no network."""

from __future__ import annotations  # a Python that is too old must get as far as being told so

import hashlib
import os
import platform
import re
import subprocess
import sys
import tempfile
import venv
from collections.abc import Sequence
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
ENVIRONMENT = ROOT / ".venv"
PYTHON = ENVIRONMENT / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
OLDEST_MINOR, NEWEST_MINOR = 11, 14  # the Pythons that may be suggested
THIS_PYTHON = f"3.{sys.version_info.minor}"

PIP_INSTALL = ("-m", "pip", "install", "--quiet", "--disable-pip-version-check")
BINARIES_ONLY = "--only-binary=:all:"  # with no wheel, pip would try to compile OpenCV


def _dependencies() -> list[str]:
    import tomllib

    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    return list(project["dependencies"])


def _can_be_had(python: Path, requirements: Sequence[str], version: str = THIS_PYTHON) -> bool:
    """Asks pip whether this laptop has wheels of these for that Python. Installs nothing."""
    with tempfile.TemporaryDirectory() as unused:
        options = ["--dry-run", "--retries=1", f"--python-version={version}", f"--target={unused}"]
        command = [str(python), *PIP_INSTALL, BINARIES_ONLY, *options, *requirements]
        return subprocess.run(command, capture_output=True).returncode == 0


def _this_laptop() -> str:
    if sys.maxsize < 2**32:
        return "32-bit Python"
    if sys.platform == "darwin":
        return f"macOS {platform.mac_ver()[0]}, {platform.machine()}"
    return f"{platform.system()}, {platform.machine()}"


def why_it_failed(pip_said: str, python: Path, requirements: Sequence[str]) -> str:
    missing = re.search(r"No matching distribution found for ([\w.-]+)", pip_said)
    if not missing and "ResolutionImpossible" not in pip_said:
        return f"{pip_said.strip()}\nThe set-up did not finish. Mend that, and run this again."
    # pip reports a package that it cannot reach as one that does not exist. Flask runs anywhere.
    if not _can_be_had(python, ["flask"]):
        return "The packages cannot be fetched. Check the internet connection and run this again."
    library = missing[1] if missing else "One of the libraries"
    cause = f"{library} has no ready-made package for Python {THIS_PYTHON} ({_this_laptop()})."
    print("Looking for a Python that works on this laptop…", flush=True)
    for minor in range(NEWEST_MINOR, OLDEST_MINOR - 1, -1):
        version = f"3.{minor}"
        if version != THIS_PYTHON and _can_be_had(python, requirements, version):
            command = f"py -{version}" if os.name == "nt" else f"python{version}"
            return (
                f"{cause} Python {version} works here. "
                f"Install it, then run: {command} {sys.argv[0]}"
            )
    return (
        f"{cause} No other version of Python has all that is needed. The companion needs a 64-bit "
        "Python on Windows, Linux or a recent macOS; docs/laptop.md has the list."
    )


def _made_by_another_python() -> bool:
    """venv leaves an earlier Python in place, which would defeat the advice to use another."""
    settings = ENVIRONMENT / "pyvenv.cfg"
    if not settings.exists():
        return False
    return f"= {THIS_PYTHON}." not in settings.read_text(encoding="utf-8") or not PYTHON.exists()


def set_up(extra: str = "") -> None:
    if sys.version_info < (3, OLDEST_MINOR):
        sys.exit(f"The companion needs Python 3.{OLDEST_MINOR} or newer. This is {THIS_PYTHON}.")
    wanted = hashlib.sha256((ROOT / "pyproject.toml").read_bytes() + bytes(ROOT)).hexdigest()
    stamp = ENVIRONMENT / f"installed{extra}.txt"
    if PYTHON.exists() and stamp.exists() and stamp.read_text() == wanted:
        return
    print("Setting up. This needs the internet, once.", flush=True)
    try:
        venv.create(
            ENVIRONMENT, clear=_made_by_another_python(), with_pip=True, symlinks=os.name != "nt"
        )
    except (OSError, subprocess.CalledProcessError, SystemExit):
        sys.exit(f"Cannot create {ENVIRONMENT}. On Debian or Ubuntu, install python3-venv.")
    pip = subprocess.run(
        [str(PYTHON), *PIP_INSTALL, BINARIES_ONLY, "--editable", f".{extra}"],
        cwd=ROOT,
        stderr=subprocess.PIPE,
        errors="replace",
    )
    if pip.returncode:
        sys.exit(why_it_failed(pip.stderr, PYTHON, _dependencies()))
    stamp.write_text(wanted)
    (ENVIRONMENT / "installed.txt").write_text(wanted)


def build_page() -> None:
    """Does nothing unless the page's source has changed. A failure has given its own cause."""
    if subprocess.call([PYTHON, ROOT / "scripts" / "build_page.py"]):
        sys.exit(1)
