"""The addresses that other devices are given."""

import ipaddress
from functools import lru_cache
from urllib.parse import urlsplit

from django.conf import settings
from django.http import HttpRequest
from django.urls import reverse
from django.utils.translation import gettext_lazy

from showrunner.lib import network, world
from showrunner.models import Access, Stage

_ADDRESSES_KEEP_MS = 5000

PARTIAL_LAYOUTS = ("lower", "cameras", "score")
"""Of the overlay: those that leave room for a camera's picture."""

_KINDS = {
    network.Kind.WIFI: gettext_lazy("Wi-Fi"),
    network.Kind.CABLE: gettext_lazy("Network cable"),
    network.Kind.HOTSPOT: gettext_lazy("This laptop's hotspot"),
    network.Kind.VIRTUAL: gettext_lazy("Virtual machine"),
    network.Kind.VPN: gettext_lazy("VPN"),
    network.Kind.OTHER: gettext_lazy("Network"),
}


def origin(request: HttpRequest, stage: Stage | None = None) -> str:
    """Where a tablet or a phone reaches this server."""
    if settings.PUBLIC_URL:
        return str(settings.PUBLIC_URL)
    asked = urlsplit(f"//{request.get_host()}")
    assert asked.hostname
    chosen = stage.address if stage else _chosen_for_any_stage()
    return network.url(_reachable(chosen or asked.hostname), asked.port, request.scheme or "http")


def _chosen_for_any_stage() -> str | None:
    """For a link of no stage's own: the host's choice for the newest, if it still works."""
    chosen = Stage.objects.filter(closed=False, address__in=network.addresses())
    return chosen.order_by("created_at").values_list("address", flat=True).last()


def for_guests(stage: Stage) -> str:
    """Where guests join. It needs no request, so a frame and every page give the same address."""
    path = reverse("guest-join", args=[stage.audience_code])
    if settings.PUBLIC_URL:
        return f"{settings.PUBLIC_URL}{path}"
    return (
        _own_origin(stage.wifi_address or stage.address, world.now() // _ADDRESSES_KEEP_MS) + path
    )


@lru_cache(maxsize=8)
def _own_origin(chosen: str, as_of: int) -> str:
    """Listing the network's adapters is too slow to do for every frame."""
    return network.url(_reachable(chosen or "localhost"), settings.PORT)


def _reachable(address: str) -> str:
    if settings.BIND_ADDRESS:
        return str(settings.BIND_ADDRESS)
    return next(iter(network.addresses()), address) if _is_loopback(address) else address


def is_fixed() -> bool:
    """Whether the address was set at start-up, so that the host has none to choose."""
    return bool(settings.PUBLIC_URL or settings.BIND_ADDRESS)


def labelled(adapters: list[network.Adapter], chosen: str = "") -> dict[str, str]:
    """Each address in plain words. The chosen one is kept, even if the laptop has lost it."""
    labels = {}
    for each in adapters:
        kind = str(_KINDS[each.kind])
        named = kind if each.name == kind else f"{kind} ({each.name})"
        labels[each.address] = f"{named} · {each.address}"
    if chosen:
        labels.setdefault(chosen, chosen)
    return labels


def path_of(access: Access) -> str | None:
    """None for a seat whose link has been used."""
    if access.role in ("house", "broadcast"):
        return reverse("overlay", args=[access.key])
    return reverse("take-seat", args=[access.link]) if access.link else None


def of_stage(request: HttpRequest, stage: Stage) -> dict[str, str | None]:
    base = origin(request, stage)
    paths = {access.role: path_of(access) for access in stage.accesses.all()}
    links = {role: path and base + path for role, path in paths.items()}
    return {"host": base + reverse("console", args=[stage.id]), **links}


def is_this_machine_only(url: str) -> bool:
    return _is_loopback(urlsplit(url).hostname or "")


def _is_loopback(address: str) -> bool:
    try:
        return ipaddress.ip_address(address).is_loopback
    except ValueError:
        return address == "localhost"
