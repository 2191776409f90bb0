"""This machine's addresses, found by listing its interfaces and never by connecting outwards."""

import ipaddress
import re
import subprocess
import sys
from collections.abc import Mapping
from dataclasses import dataclass
from enum import Enum

import ifaddr

USUAL_PORT = 8000


class Kind(Enum):
    """Each is known by a pattern in an adapter's names. The first that fits is its kind."""

    # A Mac's Internet Sharing has a bridge as its virtual machines do, but addresses of its own.
    HOTSPOT = r"wi-fi direct|hosted network|^bridge1\d\d\n192\.168\.[23]\.1$"
    VPN = (
        r"vpn|^(u?tun|tap|wg|zt|ppp|ipsec|feth)|wintun|tunnel|wireguard|tailscale|zerotier|hamachi"
        r"|nordlynx|anyconnect|pangp|fortinet|juniper|cloudflare"
    )
    VIRTUAL = (
        r"virtual|vmware|parallels|loopback"
        r"|^(bridge1\d\d|br-|veth|virbr|vme?net|vbox|vnic|docker|podman|cni|lx[cd]br|incusbr)"
    )
    WIFI = r"wi-?fi|wireless|802\.11|^wl"
    # A Mac's en0 may be either.
    CABLE = r"ethernet|gbe|\blan\b|^eth\d|^en[opsx]"
    OTHER = ""


@dataclass(frozen=True)
class Adapter:
    address: str
    name: str
    kind: Kind

    @property
    def is_physical(self) -> bool:
        return self.kind not in (Kind.VIRTUAL, Kind.VPN)


def adapters(titles: Mapping[str, str] | None = None) -> list[Adapter]:
    """One for each IPv4 address, with the likeliest for a venue's Wi-Fi first."""
    found = []
    for adapter in ifaddr.get_adapters():
        for each in adapter.ips:
            if isinstance(each.ip, str) and _is_for_others(each.ip):
                # On Windows the address has the name in Settings, and the adapter its maker's.
                name = (titles or {}).get(each.nice_name, each.nice_name)
                signs = "\n".join([name, adapter.nice_name, each.ip]).lower()
                kind = next(kind for kind in Kind if re.search(kind.value, signs, re.MULTILINE))
                found.append(Adapter(each.ip, name, kind))
    return sorted(found, key=_unlikeliness)


def named_adapters() -> list[Adapter]:
    """With a Mac's "Wi-Fi" for its "en0". That takes a process, so no frame or poll asks."""
    return adapters(_hardware_ports() if sys.platform == "darwin" else None)


def plausible(found: list[Adapter]) -> list[Adapter]:
    """Virtual ones only if there is no other, since Hyper-V can take a real network's address."""
    return [each for each in found if each.is_physical] or found


def addresses() -> list[str]:
    return [each.address for each in adapters()]


def url(address: str, port: int | None, scheme: str = "http") -> str:
    host = f"[{address}]" if ":" in address else address
    return f"{scheme}://{host}:{port}" if port else f"{scheme}://{host}"


def _is_for_others(address: str) -> bool:
    parsed = ipaddress.ip_address(address)
    return not (parsed.is_loopback or parsed.is_link_local or parsed.is_unspecified)


def _unlikeliness(adapter: Adapter) -> tuple[bool, bool, bool, str]:
    is_a_routers = adapter.address.startswith("192.168.")
    return not adapter.is_physical, adapter.kind is Kind.HOTSPOT, not is_a_routers, adapter.address


def _hardware_ports() -> dict[str, str]:
    command = ["/usr/sbin/networksetup", "-listallhardwareports"]
    try:
        listed = subprocess.check_output(command, text=True, errors="replace", timeout=2)
    except (OSError, subprocess.SubprocessError):
        return {}
    ports = re.findall(r"Hardware Port: (.+)\nDevice: (\w+)", listed)
    return {device: title for title, device in ports}
