"""The addresses that other devices are given."""

import ipaddress
from urllib.parse import urlsplit

from django.conf import settings
from django.http import HttpRequest
from django.urls import reverse

from showrunner.lib import network
from showrunner.models import Access, Stage


def origin(request: HttpRequest, stage: Stage | None = None) -> str:
    """Where a tablet or a phone reaches this server."""
    if settings.PUBLIC_URL:
        return str(settings.PUBLIC_URL)
    asked = urlsplit(f"//{request.get_host()}")
    assert asked.hostname
    address = settings.BIND_ADDRESS or (stage and stage.address) or asked.hostname
    if not settings.BIND_ADDRESS and _is_loopback(address):
        address = next(iter(network.addresses()), address)
    return network.url(address, asked.port, request.scheme or "http")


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
