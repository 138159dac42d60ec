"""Finds the laptop's addresses by listing its network adapters. Nothing is contacted."""

import re
import socket
from dataclasses import dataclass
from ipaddress import IPv4Address, ip_address, ip_network

import psutil

# Containers, virtual machines and VPNs, as Linux, macOS and Windows name their adapters.
_VIRTUAL = re.compile(
    r"^(br-|bridge|cni|lx[cd]|ppp|tap|u?tun|veth|wg|zt|feth|ham|ipsec|vnic)"
    r"|docker|podman|virbr|vbox|vmnet|vmware|virtual|wsl|vpn|tailscale|zerotier|wireguard"
    r"|nordlynx|hamachi|warp"
)
_WIRELESS = re.compile(r"^wl|^en0$|wi-?fi|wireless")
_VPN_RANGE = ip_network("100.64.0.0/10")


@dataclass(frozen=True)
class Adapter:
    name: str
    address: str
    virtual: bool = False  # seldom reached by a phone


def _sort_key(adapter: Adapter) -> tuple[bool, ...]:
    """Sorts first the adapter that a phone on the same Wi-Fi is likeliest to reach."""
    return (
        adapter.virtual,
        adapter.address.endswith(".1"),  # the laptop made this network itself, and did not join it
        not _WIRELESS.search(adapter.name.lower()),
        not ip_address(adapter.address).is_private,
    )


def connected_adapters() -> list[Adapter]:
    """Returns the adapters that are on a network, the likeliest for a phone first."""
    states = psutil.net_if_stats()
    found = []
    for name, entries in psutil.net_if_addrs().items():
        state = states.get(name.partition(":")[0]) or states.get(name)  # "eth0:1" is an alias
        if state is None or not state.isup:
            continue
        for entry in entries:
            if entry.family != socket.AF_INET:
                continue
            address = IPv4Address(entry.address)
            if address.is_loopback or address.is_link_local:
                continue
            tunnel = "pointopoint" in state.flags or entry.netmask == "255.255.255.255"
            virtual = tunnel or address in _VPN_RANGE or bool(_VIRTUAL.search(name.lower()))
            found.append(Adapter(name, entry.address, virtual))
    return sorted(found, key=_sort_key)


def is_loopback(host: str) -> bool:
    try:
        return ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"


def is_every_address(host: str) -> bool:
    try:
        return ip_address(host).is_unspecified
    except ValueError:
        return host == ""


@dataclass
class Listening:
    """Where the server listens."""

    host: str
    port: int
    chosen: str = ""  # the address that the host picked for the QR codes

    def adapters(self) -> list[Adapter]:
        """Looks up the adapters that are listened on. The one for the QR codes comes first."""
        if is_loopback(self.host):
            return []
        if not is_every_address(self.host):
            return [Adapter("", self.host)]
        return sorted(connected_adapters(), key=lambda adapter: adapter.address != self.chosen)

    def url(self, host: str) -> str:
        return f"http://[{host}]:{self.port}" if ":" in host else f"http://{host}:{self.port}"

    @property
    def own_url(self) -> str:
        """The address for the laptop's own browser, which survives a change of network."""
        return self.url("localhost" if is_every_address(self.host) else self.host)

    @property
    def phones_url(self) -> str:
        adapters = self.adapters()
        return self.url(adapters[0].address) if adapters else self.own_url
