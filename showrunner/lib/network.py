"""This machine's addresses, found by listing its interfaces and never by connecting outwards."""

import ipaddress

import ifaddr

USUAL_PORT = 8000

_VIRTUAL = ("docker", "br-", "veth", "virbr", "vmnet", "vbox", "virtual", "tun", "tailscale")
"""Parts of the names of virtual adapters. "tun" also finds a Mac's "utun"."""


def addresses() -> list[str]:
    """This machine's IPv4 addresses, with the likeliest for a venue's Wi-Fi first."""
    found: list[tuple[bool, bool, str]] = []
    for adapter in ifaddr.get_adapters():
        is_virtual = any(sign in adapter.nice_name.lower() for sign in _VIRTUAL)
        for each in adapter.ips:
            if isinstance(each.ip, str):
                address = ipaddress.ip_address(each.ip)
                if not address.is_loopback and not address.is_link_local:
                    found.append((is_virtual, not each.ip.startswith("192.168."), each.ip))
    return [address for *_, address in sorted(found)]


def url(address: str, port: int | None, scheme: str = "http") -> str:
    host = f"[{address}]" if ":" in address else address
    return f"{scheme}://{host}:{port}" if port else f"{scheme}://{host}"
