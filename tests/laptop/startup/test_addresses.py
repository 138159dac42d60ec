"""The adapters are made up, with the names that each system gives them. Nothing is contacted."""

import socket
from types import SimpleNamespace

import pytest

from companion.laptop.startup import addresses
from companion.laptop.startup.addresses import Listening
from companion.laptop.startup.banner import print_banner
from tests.service.memory import RefusedError
from tests.support import night_text

HOTSPOT = "172.20.10.2"


@pytest.fixture
def adapters(monkeypatch):
    def set_to(found, unplugged=(), tunnels=()):
        entries = {
            name: [
                SimpleNamespace(family=socket.AF_INET6, address="fe80::1", netmask=None),
                SimpleNamespace(family=socket.AF_INET, address=address, netmask="255.255.255.0"),
            ]
            for name, address in found.items()
        }
        states = {
            name: SimpleNamespace(
                isup=name not in unplugged, flags="up,pointopoint" if name in tunnels else ""
            )
            for name in found
        }
        monkeypatch.setattr(addresses.psutil, "net_if_addrs", lambda: entries)
        monkeypatch.setattr(addresses.psutil, "net_if_stats", lambda: states)

    return set_to


@pytest.mark.parametrize(
    ("rival", "address"),
    [
        ("docker0", "172.17.0.1"),
        ("br-5f2c", "192.168.49.1"),
        ("bridge100", "192.168.64.1"),
        ("wg0", "192.168.200.4"),
        ("tailscale0", "100.101.5.6"),
        ("ztks5x", "192.168.191.7"),
        ("work", "192.168.77.9"),
        ("vEthernet (WSL)", "192.168.80.1"),
        ("Ethernet 3", "192.168.56.1"),
        ("Ethernet", "192.168.1.20"),
        ("lo", "127.0.0.1"),
        ("en5", "169.254.3.4"),
    ],
)
@pytest.mark.parametrize("hotspot", ["wlan0", "en0", "Wi-Fi", "usb0"])
def test_a_phones_hotspot_comes_first(adapters, rival, address, hotspot):
    adapters({rival: address, hotspot: HOTSPOT}, unplugged=["Ethernet"], tunnels=["work"])
    assert Listening("0.0.0.0", 8000).phones_url == f"http://{HOTSPOT}:8000"


def test_this_machines_own_adapters_can_be_listed():
    assert not [one for one in addresses.connected_adapters() if one.address.startswith("127.")]


@pytest.mark.parametrize(
    ("host", "origin", "link", "warns"),
    [
        ("0.0.0.0", "http://localhost:8000", f"http://{HOTSPOT}:8000", False),
        ("::", "http://[::1]:8000", f"http://{HOTSPOT}:8000", False),
        ("0.0.0.0", "http://[", f"http://{HOTSPOT}:8000", False),
        ("0.0.0.0", "http://laptop.local:8000", "http://laptop.local:8000", False),
        ("10.0.0.5", "", "http://10.0.0.5:8000", False),
        ("127.0.0.1", "http://127.0.0.1:8000", "http://127.0.0.1:8000", True),
    ],
)
def test_an_invitation_names_an_address_that_is_listened_on(
    laptop, adapters, host, origin, link, warns
):
    adapters({"eth0": "10.0.0.5", "wlan0": HOTSPOT})
    laptop.listening = Listening(host, 8000)
    laptop.nights.append("abc", 1, [night_text()])
    invitation = laptop.ask("laptop.invitation", token="abc", origin=origin, is_host=False)
    assert (invitation["link"], bool(invitation["warning"])) == (f"{link}/t/abc", warns)


def test_the_host_picks_another_address_which_holds_while_it_exists(laptop, adapters):
    laptop.listening = Listening("0.0.0.0", 8000)
    adapters({"docker0": "172.17.0.1", "eth0": "10.0.0.5", "wlan0": HOTSPOT})
    offered = laptop.ask("laptop.choose_address", address="10.0.0.5")["addresses"]
    assert [(one["adapter"], one["unlikely"]) for one in offered] == [
        ("eth0", False),
        ("wlan0", False),
        ("docker0", True),
    ]
    assert laptop.listening.phones_url == offered[0]["link"] == "http://10.0.0.5:8000"
    adapters({"wlan0": HOTSPOT})
    assert laptop.listening.phones_url == f"http://{HOTSPOT}:8000"
    with pytest.raises(RefusedError, match="no longer has"):
        laptop.ask("laptop.choose_address", address="10.0.0.5")
    adapters({})
    assert "no network" in laptop.ask("laptop.addresses")["warning"]


def test_the_terminals_code_is_dark_on_light_whatever_the_theme(laptop, adapters, capsys):
    adapters({"wlan0": HOTSPOT})
    laptop.listening = Listening("0.0.0.0", 8000)
    print_banner(laptop)
    rows = [row for row in capsys.readouterr().out.splitlines() if "█" in row or "▀" in row]
    white_on_black = "\x1b[38;5;231;48;5;16m"
    assert len(rows) > 10 and all(row.startswith(white_on_black) for row in rows)
    assert set(rows[0].removeprefix(white_on_black).removesuffix("\x1b[0m")) == {"█"}  # the margin
