import io
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from companion.server.app import create_app
from companion.server.home import PHOTOS_AT_ONCE, Home
from tests.support import ALL_CHOW, NAMES, SAMPLE, SAMPLE_HAND, win


@pytest.fixture
def table(client):
    token = client.post("/api/tables", json={"rules": "handbook", "players": NAMES}).json["token"]
    return f"/api/tables/{token}"


def read(client, data=None):
    return client.post(
        "/api/read", data={"photo": (io.BytesIO(data or SAMPLE.read_bytes()), "a.jpg")}
    )


def test_check_and_read_need_no_token_and_store_nothing(client, tmp_path):
    def stored():
        return {file: file.read_bytes() for file in tmp_path.rglob("*") if file.is_file()}

    before = stored()
    assert read(client).json["hand"] == SAMPLE_HAND
    assert client.post("/api/check", json={"hand": ALL_CHOW}).json["value"] == 125
    assert stored() == before


@pytest.mark.parametrize(
    ("path", "data", "status", "says"),
    [
        ("/api/check", b"{", 400, "not JSON"),
        ("/api/check", b"[" * 100_000, 400, "nested"),
        ("/api/check", b'{"hand": "123x"}', 400, "not a suit"),
        ("/api/check", b'{"hand": "' + b"1m" * 600 + b'"}', 413, "1000 characters"),
        ("/api/check", b" " * 200_001, 413, "200 kB"),
        ("/api/read", b"", 400, "form field"),
        ("/api/rules/import", b"\xe9", 400, "not UTF-8"),
        ("/api/tables/import", b"\n\n{}", 400, "Line 3"),
        ("/api/tables", b'{"rules": "club", "players": ["a", "A", "b", "c"]}', 400, "different"),
        ("/api/tables", b'{"rules": "club", "players": ["' + b"a" * 41 + b'"]}', 413, "40 char"),
    ],
    ids=lambda value: str(value)[:24],
)
def test_bad_input_gets_its_cause(client, path, data, status, says):
    answer = client.post(path, data=data)
    assert (answer.status_code, says in answer.json["error"]) == (status, True), answer.json


def test_only_the_host_lists_tables_and_only_the_link_opens_one(client, home, table):
    assert client.get("/api/tables").status_code == 403
    assert client.get("/api/tables", headers={"X-Host-Key": "guess"}).status_code == 403
    listed = client.get("/api/tables", headers={"X-Host-Key": home.host_key}).json["tables"]
    assert [f"/api/tables/{one['token']}" for one in listed] == [table]
    routes = [rule for rule in client.application.url_map.iter_rules() if "token" in rule.arguments]
    assert len(routes) >= 10
    for route in routes:
        method = "POST" if "POST" in route.methods else "GET"
        answer = client.open(
            route.rule.replace("<token>", "0" * 24), method=method, json={"id": "1"}
        )
        assert answer.status_code == 404, route


def test_links_survive_a_restart(home, table, tmp_path, reader):
    again = Home(tmp_path / "data", reader)
    assert again.host_key == home.host_key
    assert create_app(again).test_client().get(table).json["players"] == NAMES


@pytest.mark.parametrize(
    ("headers", "status"),
    [
        ({"Origin": "http://other.test"}, 403),
        ({"Origin": "null"}, 403),
        ({"Host": "other.test", "Origin": "http://other.test"}, 403),
        ({"Host": "laptop.local:8000", "Origin": "http://laptop.local:8000"}, 200),
        ({"Host": "[::1]:8000"}, 200),
    ],
)
def test_another_site_can_neither_post_nor_read(client, table, headers, status):
    posted = client.post(f"{table}/entries", json={"id": "1", "events": [win()]}, headers=headers)
    got = client.get(table, headers=headers)
    assert (posted.status_code, got.status_code) == (status, status)
    assert "Access-Control-Allow-Origin" not in got.headers
    assert client.get(table).json["revision"] == 1 + (status == 200)


def test_a_preview_finds_an_unpaid_secret_and_posts_nothing(client, table):
    event = {"event": win(hand=ALL_CHOW.replace("[123m]", "(1111m)"))}
    assert client.post(f"{table}/preview", json=event).json["unpaid"][0]["events"] == ["secret"]
    client.post(f"{table}/entries", json={"id": "1", "events": [{"event": "secret", "seat": 0}]})
    assert client.post(f"{table}/preview", json=event).json["unpaid"] == []
    assert client.get(f"{table}?since=2").json == {"camera": None}


def test_house_rules_are_saved_exported_and_forgotten(client):
    rules = {"name": "../Lola's ₱", "stake": "20", "currency": "php"}
    saved = client.post("/api/rules/save", json={"rules": rules}).json["rules"]
    assert client.get("/api/rules").json["saved"] == [saved]
    file = client.post("/api/rules/export", json={"rules": saved}).data
    assert client.post("/api/rules/import", data=file).json["rules"] == saved
    assert client.post("/api/rules/forget", json={"name": rules["name"]}).json["saved"] == []


def test_a_burst_of_photos_is_refused_and_the_ledger_still_answers(home, table, monkeypatch):
    app, go, real = create_app(home), threading.Event(), home.reader.read
    monkeypatch.setattr(home.reader, "read", lambda *args: go.wait(60) and real(*args))
    refused = threading.Semaphore(0)

    def send(_):
        status = read(app.test_client()).status_code
        if status == 503:
            refused.release()
        return status

    with ThreadPoolExecutor(PHOTOS_AT_ONCE + 3) as pool:
        statuses = pool.map(send, range(PHOTOS_AT_ONCE + 3))
        assert all(refused.acquire(timeout=60) for _ in range(3))
        posted = app.test_client().post(f"{table}/entries", json={"id": "1", "events": [win()]})
        go.set()
    assert posted.json["revision"] == 2
    assert sorted(statuses) == [200] * PHOTOS_AT_ONCE + [503] * 3
