"""What set-up says when pip fails. pip itself is real; its packages are a folder of our own."""

import sys
import zipfile
from pathlib import Path

import pytest

from scripts import bootstrap
from tests.support import run

OTHER_MINOR = 12 if sys.version_info.minor == 13 else 13


@pytest.fixture
def publish(tmp_path, monkeypatch):
    monkeypatch.setenv("PIP_NO_INDEX", "1")
    monkeypatch.setenv("PIP_FIND_LINKS", str(tmp_path))
    monkeypatch.setattr(bootstrap, "OLDEST_MINOR", OTHER_MINOR)  # fewer to try

    def make(name, tag):
        with zipfile.ZipFile(tmp_path / f"{name}-1-{tag}.whl", "w") as wheel:
            about = f"Metadata-Version: 2.1\nName: {name}\nVersion: 1\n"
            wheel.writestr(f"{name}-1.dist-info/METADATA", about)
            wheel.writestr(f"{name}-1.dist-info/WHEEL", f"Wheel-Version: 1.0\nTag: {tag}\n")

    return make


def test_a_missing_wheel_is_named_with_a_python_that_has_it(publish, tmp_path):
    publish("flask", "py3-none-any")
    publish("reader", f"cp3{OTHER_MINOR}-none-any")
    (tmp_path / "reader-2.tar.gz").write_text("source code, which must not be compiled")
    install = [*bootstrap.PIP_INSTALL, bootstrap.BINARIES_ONLY, "--dry-run", "reader"]
    pip = run(*install, command=[sys.executable])
    said = bootstrap.why_it_failed(pip.stderr, Path(sys.executable), ["reader"])
    assert said.startswith(f"reader has no ready-made package for Python {bootstrap.THIS_PYTHON}")
    assert f"Python 3.{OTHER_MINOR} works here" in said
    assert "internet" not in said


@pytest.mark.parametrize(
    ("pip_said", "published", "says"),
    [
        ("ERROR: No matching distribution found for reader>=1", ["flask"], "No other version"),
        ("ERROR: No matching distribution found for reader>=1", [], "Check the internet"),
        ("ERROR: [Errno 28] No space left on device", [], "No space left on device"),
    ],
)
def test_other_failures_get_their_own_cause(publish, pip_said, published, says):
    for name in published:
        publish(name, "py3-none-any")
    said = bootstrap.why_it_failed(pip_said, Path(sys.executable), ["reader"])
    assert says in said
    assert ("internet" in said) == ("internet" in says)


@pytest.mark.parametrize(("version", "cleared"), [("3.99", True), (bootstrap.THIS_PYTHON, False)])
def test_an_environment_left_by_another_python_is_replaced(tmp_path, monkeypatch, version, cleared):
    (tmp_path / "pyvenv.cfg").write_text(f"home = /usr/bin\nversion = {version}.1\n")
    monkeypatch.setattr(bootstrap, "ENVIRONMENT", tmp_path)
    monkeypatch.setattr(bootstrap, "PYTHON", Path(sys.executable))

    def create(folder, clear, **_):
        raise LookupError(clear)

    monkeypatch.setattr(bootstrap.venv, "create", create)
    with pytest.raises(LookupError, match=str(cleared)):
        bootstrap.set_up()
