"""Sets everything up and runs every check. Other arguments go to pytest.

With --quick, it leaves out the tests that need a browser.
"""

import os
import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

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


def run_checks() -> list[subprocess.CompletedProcess[str]]:
    """Runs each check. Their output is held back, so that it does not mix with pytest's."""
    return [
        subprocess.run(
            [str(PYTHON.with_name(tool)), *arguments],
            cwd=ROOT,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
            errors="replace",
        )
        for tool, *arguments in CHECKS
    ]


def run_pytest(arguments: list[str]) -> int:
    if "--quick" in arguments:
        arguments = [one for one in arguments if one != "--quick"] + ["-m", "not browser"]
    else:
        install_browsers()
    # An idle worker takes tests from the other, since the browser tests are slow and come last.
    workers = ["-n", "2", "--dist", "worksteal"]
    return subprocess.call([PYTHON.with_name("pytest"), *workers, *arguments], cwd=ROOT)


if __name__ == "__main__":
    set_up("[test]")
    build_page()
    with ThreadPoolExecutor() as background:
        checks = background.submit(run_checks)
        failed = ["pytest"] if run_pytest(sys.argv[1:]) else []
    for command, result in zip(CHECKS, checks.result(), strict=True):
        if result.returncode:
            print(result.stdout)
            failed.append(" ".join(command))
        else:
            print(f"Passed: {' '.join(command)}")
    if failed:
        sys.exit("These checks failed: " + "; ".join(failed))
