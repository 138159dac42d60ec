"""What the laptop's own screen shows when the companion has just started."""

import shutil
from types import SimpleNamespace

from playwright.sync_api import expect

from companion.laptop.startup import addresses
from companion.laptop.startup.addresses import Adapter
from tests.laptop.support import listening
from tests.support import FIXTURES
from tests.web.laptop.server import HOST


def test_the_host_sees_what_was_restored_and_picks_another_address(phones, tmp_path, monkeypatch):
    data = shutil.copytree(FIXTURES / "format-1" / "data", tmp_path / "data")
    (data / "nights.sqlite3").write_bytes(b"damaged" * 1000)
    (backup,) = (data / "backups").iterdir()
    backup.write_bytes(backup.read_bytes()[:5000])
    adapters = [Adapter("Wi-Fi", "192.168.1.7"), Adapter("Ethernet", "10.0.0.5")]
    monkeypatch.setattr(addresses, "connected_adapters", lambda: adapters)
    with listening(data, [HOST]) as laptop:
        laptop.listening.host = "0.0.0.0"  # as it believes; its socket is on loopback
        host = phones(at=SimpleNamespace(port=laptop.listening.port), size=(1280, 720))
        host.open(f"/host/{laptop.host_key}")
        host.see("The stored nights were damaged")
        host.see("Restored as far as it can be trusted: Lola, Ben, Cora and Dado")
        host.see("http://192.168.1.7:")
        host.shot("start-up")
        assert host.page.locator("img[src^='data:']").first.bounding_box()["width"] >= 280
        host.tap("10.0.0.5", scroll=True)
        host.see("http://10.0.0.5:")
        host.tap(host.page.locator(".notice").get_by_role("button"), scroll=True)
        expect(host.front).to_contain_text("Later entries may be missing.")
        host.shot("restored-history")
        host.page.goto("about:blank")
