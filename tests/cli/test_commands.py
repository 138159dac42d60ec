import json
import os
import shutil
import socket
import sys

import cv2
import pytest

from companion.bundled import MODELS
from companion.errors import SetupError
from companion.laptop.imaging.models import open_ports
from tests.support import ALL_CHOW, SAMPLE, SAMPLE_HAND, run


def test_batch_answers_every_line_in_order():
    lines = [
        json.dumps({"hand": ALL_CHOW}),
        "",
        "nonsense",
        json.dumps({"hand": "1x"}),
        json.dumps({"Hand": ALL_CHOW, "rules": "jokers"}),
    ]
    done = run("check", "--batch", input="\ufeff" + "\r\n".join(lines))
    answers = [json.loads(line) for line in done.stdout.splitlines()]
    assert [answer.get("value", "error") for answer in answers] == [125, "error", "error", 200]


def test_rules_from_a_file(tmp_path):
    (tmp_path / "ours.toml").write_text("currency = peso\nstake = 20")
    assert "₱25.00" in run("check", ALL_CHOW, "--rules", tmp_path / "ours.toml").stdout


def test_rules_are_written_as_utf_8_whatever_the_shells_encoding(tmp_path):
    ours, copy = tmp_path / "ours.toml", tmp_path / "copy.toml"
    ours.write_text("currency = peso\nstake = 20")
    no_utf_8 = os.environ | {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    assert run("rules", "--rules", ours, "--output", copy, env=no_utf_8).stdout == ""
    assert 'currency = "₱"' in copy.read_text("utf-8")
    assert "₱25.00" in run("check", ALL_CHOW, "--rules", copy).stdout
    refused = run("rules", "--output", tmp_path)
    assert (refused.returncode, "Cannot write" in refused.stderr) == (2, True)


def test_unreadable_text_is_an_error_and_not_a_verdict():
    done = run("check", "123b")
    assert (done.returncode, done.stdout) == (2, "")
    assert "ambiguous" in done.stderr


def test_checking_a_hand_loads_nothing_heavy():
    code = "from companion.cli import main; import sys; main(['check', '1m']); print(*sys.modules)"
    assert not {"cv2", "numpy", "flask"} & set(
        run("-c", code, command=[sys.executable]).stdout.split()
    )


def test_read_goes_on_after_a_bad_file_and_draws(tmp_path):
    photo = shutil.copy(SAMPLE, tmp_path / "Niño 麻將.png")
    done = run(
        "read", __file__, tmp_path / "absent.jpg", photo, "--json", "--draw", tmp_path / "out"
    )
    text, absent, good = map(json.loads, done.stdout.splitlines())
    assert set(text) == set(absent) == {"photo", "error"}
    assert (done.returncode, good["hand"], good["warnings"]) == (1, SAMPLE_HAND, [])
    drawn = cv2.imread(shutil.copy(tmp_path / "out/Niño 麻將-outlined.jpg", tmp_path / "a.jpg"))
    assert cv2.absdiff(drawn, cv2.imread(str(SAMPLE))).max() > 100


def test_a_busy_port_and_an_unwritable_folder_say_what_to_do(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        done = run(
            "serve", "--host", "127.0.0.1", "--port", taken.getsockname()[1], "--data", tmp_path
        )
    assert "is busy" in done.stderr and "--port" in done.stderr
    done = run("serve", "--host", "127.0.0.1", "--port", 0, "--data", SAMPLE / "inside-a-file")
    assert "cannot write" in done.stderr and "--data" in done.stderr


def test_a_missing_or_damaged_model_says_what_to_do(tmp_path):
    folder = shutil.copytree(MODELS, tmp_path / "models")
    (folder / "detector.onnx").write_bytes(b"half a download")
    with pytest.raises(SetupError, match="detector.onnx is damaged. Reinstall"):
        open_ports(folder)
    (folder / "detector.onnx").unlink()
    with pytest.raises(SetupError, match="is missing. Reinstall"):
        open_ports(folder)


def test_nothing_is_ever_sent_or_looked_up(tmp_path):
    code = f"""
import sys, pathlib
calls = []
watched = ("socket.connect", "socket.sendto", "socket.getaddrinfo", "socket.gethostbyname")
sys.addaudithook(lambda event, args: event in watched and calls.append(event))
from companion.laptop.http.app import create_app
from companion.laptop.context import Laptop
client = create_app(Laptop(pathlib.Path({str(tmp_path)!r}))).test_client()
client.post("/api/read", data={{"photo": open({str(SAMPLE)!r}, "rb")}})
token = client.post("/api/tables", json={{"rules": "club", "players": list("abcd")}}).json["token"]
print(client.get(f"/api/tables/{{token}}/invitation").status_code, calls)
"""
    assert run("-c", code, command=[sys.executable]).stdout.strip() == "200 []"


@pytest.mark.skipif(sys.platform != "linux", reason="caps memory and time with setrlimit")
def test_input_past_the_limits_is_refused_under_a_cap_on_memory_and_time(tmp_path):
    import resource

    def capped():
        resource.setrlimit(resource.RLIMIT_DATA, (900 << 20,) * 2)
        resource.setrlimit(resource.RLIMIT_CPU, (15, 15))

    jpeg = SAMPLE.read_bytes()
    size = jpeg.index(b"\xff\xc0") + 5
    (tmp_path / "bomb.jpg").write_bytes(jpeg[:size] + b"\xea\x60\xea\x60" + jpeg[size + 4 :])
    with (tmp_path / "huge").open("wb") as huge:
        huge.truncate(5 << 30)
    for arguments, says in (
        (["read", "bomb.jpg"], "120 megapixels at most"),
        (["read", "huge"], "60 MB at most"),
        (["replay", "huge"], "30 MB at most"),
        (["check", "1m", "--rules", "huge"], "0.2 MB at most"),
        (["check", "1 " * 50_000], "1000 characters at most"),
    ):
        done = run(*arguments, cwd=tmp_path, preexec_fn=capped)
        assert says in done.stdout + done.stderr
