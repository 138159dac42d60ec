"""Sets everything up and runs every check. Arguments go to pytest."""

import os
import shutil
import subprocess
import sys

from bootstrap import PYTHON, ROOT, set_up

BROWSERS = (os.environ.get("CHROMIUM", "chromium"), "chromium-browser", "google-chrome")
CHECKS = (["ruff", "check"], ["ruff", "format", "--check"], ["mypy"], ["lint-imports"])


def install_a_browser() -> None:
    if shutil.which("apt-get") and os.geteuid() == 0:
        subprocess.check_call(["apt-get", "update", "-qq"])
        subprocess.check_call(["apt-get", "install", "-qq", "-y", "chromium", "fonts-dejavu-core"])
    else:
        subprocess.check_call([PYTHON, "-m", "playwright", "install", "chromium"])


if __name__ == "__main__":
    set_up("[test]")
    if not any(map(shutil.which, BROWSERS)):
        install_a_browser()
    failures = [
        subprocess.call([PYTHON.with_name(tool), *arguments], cwd=ROOT)
        for tool, *arguments in (*CHECKS, ["pytest", "-n", "2", *sys.argv[1:]])
    ]
    sys.exit(any(failures))
