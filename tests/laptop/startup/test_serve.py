"""`companion serve` as a process, on loopback."""

import contextlib
import http.client
import json
import os
import socket
import sys
import time
from types import SimpleNamespace
from urllib.error import HTTPError

import pytest

from companion.laptop.imaging import missing_libraries
from tests.support import SAMPLE, Server, run

linux_only = pytest.mark.skipif(sys.platform != "linux", reason="uses Linux to stand in")


def test_a_second_server_on_the_folder_is_refused_and_the_first_goes_on(tmp_path):
    with Server(tmp_path) as first:
        second = run(
            "serve", "--host", "127.0.0.1", "--port", 0, "--data", tmp_path, "--no-browser"
        )
        assert second.returncode == 2
        assert second.stderr.startswith(f"Another companion is using {tmp_path}.")
        assert first.call(f"/api/tables/{first.start_table()}")["revision"] == 1
    with Server(tmp_path) as after_a_kill:
        assert len(after_a_kill.call("/api/tables")["tables"]) == 1


@linux_only
def test_the_hosts_page_opens_unless_told_not_to(tmp_path):
    opened, browser = tmp_path / "opened", tmp_path / "browser"
    browser.write_text(f'#!/bin/sh\necho "$1" >> {opened}\n')
    browser.chmod(0o700)
    # With no display and no terminal, this script is the only browser that Python can find.
    hidden = ("DISPLAY", "WAYLAND_DISPLAY", "TERM")
    env = {name: value for name, value in os.environ.items() if name not in hidden}
    env["BROWSER"] = str(browser)
    with Server(tmp_path / "quiet", env=env) as quiet:
        quiet.ask("laptop.addresses")
        with Server(tmp_path / "data", browser=True, env=env) as server:
            for _ in range(600):
                if opened.exists() and opened.read_text():
                    break
                time.sleep(0.1)
    assert opened.read_text() == f"{server.url}/host/{server.host_key}\n"


@linux_only
@pytest.mark.parametrize(("ceiling", "limit"), [(2048, 500), (256, 116)])
def test_connections_stay_within_the_open_files_that_macos_gives(ceiling, limit):
    code = f"""
import os, resource
from companion.laptop.startup.serve import connection_limit
resource.setrlimit(resource.RLIMIT_NOFILE, (256, {ceiling}))
limit = connection_limit()
files = [os.dup(1) for _ in range(2 * limit)]
print(limit)
"""
    assert run("-c", code, command=[sys.executable]).stdout.strip() == str(limit)


@linux_only
def test_a_club_full_of_phones_is_answered_under_256_open_files(tmp_path):
    import resource

    def as_on_macos():
        resource.setrlimit(resource.RLIMIT_NOFILE, (256, 2048))

    with Server(tmp_path, preexec_fn=as_on_macos) as server, contextlib.ExitStack() as phones:
        for _ in range(300):
            phones.enter_context(socket.create_connection(("127.0.0.1", int(server.port))))
        assert server.start_table()


def test_with_no_libraries_for_reading_it_says_what_to_install_and_keeps_the_ledger(tmp_path):
    for library in ("cv2", "onnxruntime"):
        (tmp_path / f"{library}.py").write_text('raise ImportError("DLL load failed")')
    env = os.environ | {"PYTHONPATH": str(tmp_path)}
    with Server(tmp_path / "data", "--camera", "0", env=env) as server:
        assert (
            "cannot read tiles, because a library did not load (DLL load failed)" in server.banner
        )
        assert "cannot read tiles" in server.ask("laptop.start_up")["notices"][0]["says"]
        table = f"/api/tables/{server.start_table()}"
        kong = {"id": "1", "events": [{"event": "kong", "seat": 1}]}
        assert server.call(f"{table}/entries", kong)["revision"] == 2
        assert server.call(table)["camera"] is None
        with pytest.raises(HTTPError) as refused:
            server.read(SAMPLE.read_bytes())
        assert "cannot read tiles" in json.load(refused.value)["error"]


def test_on_windows_the_missing_runtime_is_named(monkeypatch):
    monkeypatch.setattr(missing_libraries, "sys", SimpleNamespace(platform="win32"))
    assert "Visual C++" in str(missing_libraries.cannot_load(ImportError("DLL load failed")))
    assert "Visual C++" not in str(missing_libraries.cannot_load(ModuleNotFoundError("No cv2")))


def test_rules_on_the_command_line_are_the_default_for_that_run(tmp_path):
    with Server(tmp_path, "--rules", "club") as server:
        assert server.ask("club.defaults")["rules"]["preset"] == "club"
        card = server.ask("laptop.cards")["cards"][2]
        assert server.ask("club.at_card", card=card["link"].split("/c/")[1])["name"] == "Table 3"
    with Server(tmp_path) as server:
        assert server.ask("club.defaults")["rules"] is None
        assert server.ask("laptop.cards")["cards"][2]["link"].endswith(card["link"][-20:])
    refused = run(
        "serve",
        "--host",
        "127.0.0.1",
        "--port",
        0,
        "--data",
        tmp_path,
        "--no-browser",
        "--rules",
        "clubb",
    )
    assert (refused.returncode, 'Did you mean "club"' in refused.stderr) == (2, True)


def test_a_body_past_the_limit_gets_the_documented_error(tmp_path):
    with Server(tmp_path) as server:
        for length, body in ((61_000_000, bytes(61_000_000)), (10**10, None)):
            connection = http.client.HTTPConnection("127.0.0.1", int(server.port))
            headers = {
                "Content-Length": str(length),
                "Content-Type": "multipart/form-data; boundary=x",
            }
            with contextlib.closing(connection):
                connection.request("POST", "/api/call/nights.open", body, headers)
                reply = connection.getresponse()
                assert (reply.status, json.load(reply)["error"]) == (
                    413,
                    "That file is too large: 60 MB at most.",
                )
