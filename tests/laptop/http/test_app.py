import gzip
import io
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from companion.laptop.context import PHOTOS_AT_ONCE
from companion.laptop.http import static_pages
from tests.laptop.support import opened
from tests.service.memory import RefusedError
from tests.support import ALL_CHOW, SAMPLE, SAMPLE_HAND


def read(client):
    return client.post("/api/read", data={"photo": (io.BytesIO(SAMPLE.read_bytes()), "a.jpg")})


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
        ("/api/call/laptop.invitation", b"{", 400, "cannot be read"),
        ("/api/call/laptop.invitation", b'{"token": "none"}', 404, "no table"),
        ("/api/call/laptop.invitation", b" " * 200_001, 413, "200 kB"),
        ("/api/call/laptop.invitation?language=fil", b" " * 200_001, 413, "Masyadong malaki"),
        ("/api/call/laptop.table_link", b"{}", 404, "no call"),
    ],
    ids=lambda value: str(value)[:24],
)
def test_bad_input_gets_its_cause(client, path, data, status, says):
    answer = client.post(path, data=data)
    assert (answer.status_code, says in answer.json["error"]) == (status, True), answer.json


def test_a_file_past_the_limit_is_refused_unread(client):
    answer = client.post(
        "/api/call/photos.read",
        content_type="multipart/form-data; boundary=edge",
        environ_overrides={"CONTENT_LENGTH": "61000000"},
    )
    assert (answer.status_code, answer.json["id"]) == (413, "laptop.file_too_large")


def test_the_hosts_calls_need_the_key(laptop):
    with pytest.raises(RefusedError, match="Only the host"):
        laptop.ask("laptop.addresses", is_host=False)
    guess = laptop.client.post("/api/call/laptop.addresses", headers={"X-Host-Key": "é" * 24})
    assert guess.status_code == 403
    assert laptop.ask("laptop.addresses")["addresses"] == []


def test_the_hosts_link_survives_a_restart(tmp_path):
    with opened(tmp_path) as first:
        pass
    with opened(tmp_path) as second:
        assert second.host_key == first.host_key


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
def test_another_site_can_neither_post_nor_read(laptop, headers, status):
    headers = headers | {"X-Host-Key": laptop.host_key}
    posted = laptop.client.post("/api/call/laptop.addresses", headers=headers)
    got = laptop.client.get("/api/rules", headers=headers)
    assert (posted.status_code, got.status_code) == (status, status)
    assert "Access-Control-Allow-Origin" not in got.headers
    assert "default-src 'self'" in got.headers["Content-Security-Policy"]


def test_the_page_is_served_at_every_link_and_its_files_packed(client, tmp_path, monkeypatch):
    monkeypatch.setattr(static_pages, "WEB", tmp_path)
    assert "not been built" in client.get("/").json["error"]
    (tmp_path / "static").mkdir()
    (tmp_path / "index.html").write_text("the page")
    (tmp_path / "static" / "a.js").write_text("the script")
    (tmp_path / "static" / "a.js.gz").write_bytes(gzip.compress(b"the script"))
    for link in ("/", "/t/abc", "/host/abc", "/c/abc"):
        assert client.get(link).text == "the page"
    plain = client.get("/static/a.js")
    packed = client.get("/static/a.js", headers={"Accept-Encoding": "gzip, br"})
    assert plain.data == gzip.decompress(packed.data) == b"the script"
    assert (packed.mimetype, packed.content_encoding) == ("text/javascript", "gzip")
    assert client.get("/static/../data/host-key").status_code == 404


def test_a_burst_of_photos_is_refused_and_other_calls_are_still_answered(laptop):
    app, refused = laptop.client.application, threading.Semaphore(0)

    def send(number):
        if number % 2:
            answer = read(app.test_client())
        else:
            photo = {"attachment": (io.BytesIO(b"not a photo"), "blob")}
            answer = app.test_client().post("/api/call/photos.nothing", data=photo)
        if answer.status_code == 503 and answer.headers["Retry-After"] == "1":
            refused.release()
        return answer.status_code

    with ThreadPoolExecutor(PHOTOS_AT_ONCE + 2) as pool, laptop.turn_to_read():
        statuses = pool.map(send, range(PHOTOS_AT_ONCE + 2))
        assert all(refused.acquire(timeout=60) for _ in range(3))
        assert laptop.ask("laptop.addresses")["warning"]
    assert list(statuses).count(503) == 3
