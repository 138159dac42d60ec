"""The laptop's address on the Wi-Fi, found from its interfaces: nothing is contacted."""

from ipaddress import ip_address

import ifaddr

_VIRTUAL = ("docker", "veth", "br-", "virbr", "vbox", "vmnet", "tun", "utun", "virtual", "wsl")


def local_addresses() -> list[str]:
    """The likeliest first: real adapters, then home-router ranges."""
    found = [
        (any(word in adapter.nice_name.lower() for word in _VIRTUAL), ip.ip)
        for adapter in ifaddr.get_adapters()
        for ip in adapter.ips
        if isinstance(ip.ip, str) and not ip.ip.startswith(("127.", "169.254."))
    ]
    found.sort(key=lambda pair: (pair[0], not pair[1].startswith("192.168.")))
    return [address for _, address in found]


def _only_this_machine(host: str) -> bool:
    try:
        return ip_address(host).is_loopback or ip_address(host).is_unspecified
    except ValueError:
        return host == "localhost"


def url(host: str, port: int) -> str:
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


def address_for_phones(host: str, port: int) -> str:
    """A link made on the laptop must not say localhost to a phone."""
    return url([*local_addresses(), "localhost"][0] if _only_this_machine(host) else host, port)
