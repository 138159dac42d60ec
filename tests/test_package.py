"""The package as a user installs it, run outside the checkout."""

import json
import os
import re
import shutil
import sys
from pathlib import Path

import pytest

from companion.training.data.corpus import load_photos, load_strangers
from companion.training.measures.accuracy import HAND_SCENES, compare, compare_stranger
from tests.support import FIXTURES, ROOT, SAMPLE, SAMPLE_HAND, Server, run


def installed(source, folder):
    pip = [sys.executable, "-m", "pip"]
    done = run(
        "install",
        "--no-deps",
        "--no-build-isolation",
        "--no-index",
        "--target",
        folder,
        source,
        command=pip,
    )
    assert done.returncode == 0, done.stderr
    options = {"cwd": folder.parent, "env": os.environ | {"PYTHONPATH": str(folder)}}
    where = run(
        "-c", "from companion.bundled import WEB; print(WEB)", command=[sys.executable], **options
    )
    assert where.stdout.startswith(str(folder))
    return {"command": [sys.executable, "-m", "companion"], **options}


def assert_serves_the_page(server):
    named = re.findall(r'"(/static/[^"]+)"', server.call("/").decode())
    assert {".js", ".css"} <= {Path(name).suffix for name in named}
    assert all(server.call(name) for name in named)
    assert b"preact" in server.call("/static/licences.md")


@pytest.fixture(scope="module")
def wheel(tmp_path_factory):
    folder = tmp_path_factory.mktemp("wheel")
    done = run(
        "-m", "build", "--wheel", "--no-isolation", "-o", folder, ROOT, command=[sys.executable]
    )
    assert done.returncode == 0, done.stderr
    return installed(next(folder.glob("*.whl")), folder / "site")


def test_the_wheel_reads_a_photo_and_serves_the_page(wheel, tmp_path):
    assert json.loads(run("read", SAMPLE, "--json", **wheel).stdout)["hand"] == SAMPLE_HAND
    with Server(tmp_path, **wheel) as server:
        assert_serves_the_page(server)
        assert server.read(server.call("/sample.jpg"))["hand"] == SAMPLE_HAND
        assert len(server.call("/api/rules")["presets"]) == 7
        # These need the package's other files: format 1's presets, and the Filipino.
        night = (FIXTURES / "format-1" / "night.jsonl").read_bytes()
        table = server.call("/api/tables/import", night)
        latest = server.call("/api/call/tables.history?language=fil", table)["entries"][0]
        assert latest["words"] != server.ask("tables.history", **table)["entries"][0]["words"]


def assert_within_a_photo_of_the_card(title, results):
    card = (ROOT / "models" / "README.md").read_text("utf-8")
    row = next(line for line in card.splitlines() if line.startswith(f"| {title} |"))
    figures = re.search(r"\((\d+)/\d+\) \| (\d+)/(\d+) \| (\d+) \| (\d+) \|", row)
    tiles_right, exact, photos, unflagged, needlessly_flagged = map(int, figures.groups())
    assert len(results) == photos
    assert sum(it.exact for it in results) >= exact - 1
    assert sum(it.common for it in results) >= 0.98 * tiles_right
    assert sum(not it.exact and not it.flagged for it in results) <= unflagged + 1
    assert sum(it.exact and it.flagged for it in results) <= needlessly_flagged + 2


def test_accuracy_is_what_the_model_card_claims(wheel, shared, tmp_path):
    hands = [photo for photo in load_photos(shared, "unseen") if photo.scene in HAND_SCENES]
    with Server(tmp_path, **wheel) as server:

        def read(photo, rules):
            return server.read(photo.path.read_bytes(), rules=rules)

        unseen = [compare(photo, read(photo, None)) for photo in hands]
        strangers = [
            compare_stranger(photo, read(photo, "handbook" if photo.american else "hong-kong"))
            for photo in load_strangers(shared)
        ]
    assert_within_a_photo_of_the_card("`unseen` hands", unseen)
    assert sum(it.common for it in unseen) >= 0.99 * sum(it.count for it in unseen)
    for group in ("other hands", "classic American"):
        assert_within_a_photo_of_the_card(group, [it for it in strangers if it.scene == group])


@pytest.mark.skipif(not (shutil.which("git") and (ROOT / ".git").exists()), reason="needs git")
def test_installing_from_a_git_url_builds_the_page(tmp_path, monkeypatch):
    monkeypatch.setenv("npm_config_prefer_offline", "true")  # set-up has fetched the packages
    options = installed(f"git+{ROOT.as_uri()}", tmp_path / "site")
    assert run("read", SAMPLE, **options).stdout.strip().endswith(SAMPLE_HAND)
    with Server(tmp_path / "data", **options) as server:
        assert_serves_the_page(server)
