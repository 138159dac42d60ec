"""Sets everything up and runs every check. Other arguments go to pytest.

With --quick, it leaves out the tests that need a browser.
"""

import os
import shutil
import subprocess
import sys

from bootstrap import PYTHON, ROOT, build_page, set_up

BROWSERS = (
    os.environ.get("CHROMIUM", "chromium-headless-shell"),
    "chromium",
    "chromium-browser",
    "google-chrome",
)
# What the browser tests use, by Debian's names. Screens are measured in Android's fonts.
SYSTEM_PACKAGES = (
    "fonts-dejavu-core",
    "fonts-noto-cjk",
    "fonts-roboto-unhinted",
    "webkit2gtk-driver",
    "xauth",
    "xvfb",
)
CHECKS = (
    ["ruff", "check"],
    ["ruff", "format", "--check"],
    ["mypy"],
    ["lint-imports"],
    [PYTHON.name, "scripts/build_page.py", "--check"],  # tsc, Biome and dependency-cruiser
    [PYTHON.name, "scripts/build_page.py", "--test"],  # Vitest
)


def _is_installed(package: str) -> bool:
    query = ["dpkg-query", "--show", "--showformat=${db:Status-Status}", package]
    return subprocess.run(query, capture_output=True, text=True).stdout == "installed"


def install_browsers() -> None:
    has_chromium = any(map(shutil.which, BROWSERS))
    if shutil.which("apt-get") and os.geteuid() == 0:
        missing = [package for package in SYSTEM_PACKAGES if not _is_installed(package)]
        if not has_chromium:
            missing.append("chromium-headless-shell")
        if missing:
            subprocess.check_call(["apt-get", "update", "-qq"])
            subprocess.check_call(["apt-get", "install", "-qq", "-y", *missing])
    elif not has_chromium:
        subprocess.check_call([PYTHON, "-m", "playwright", "install", "chromium"])


if __name__ == "__main__":
    set_up("[test]")
    build_page()
    pytest = ["pytest", "-n", "2", *sys.argv[1:]]
    if "--quick" in pytest:
        pytest.remove("--quick")
        pytest += ["-m", "not browser"]
    else:
        install_browsers()
    failed = [
        " ".join([tool, *arguments])
        for tool, *arguments in (*CHECKS, pytest)
        if subprocess.call([PYTHON.with_name(tool), *arguments], cwd=ROOT)
    ]
    if failed:
        sys.exit("These checks failed: " + "; ".join(failed))
