"""A guest's phone and the overlay's regions, in this process."""

from django.test import Client

from showrunner import stages
from showrunner.web import access
from showrunner.web.sockets.frames import Frame
from tests.evenings.reading import plain


def phone_of(guest):
    """The page of a guest who joined by the API."""
    client = Client()
    client.cookies[access.GUEST_COOKIE.format(guest.stage.id)] = guest.key
    return client.get(f"/guest/{guest.stage.id}/")


def regions(stage, role="house"):
    return Frame(stages.screen_for(stages.look(stage.id), role)).regions


def on_air(stage, region, role="house"):
    return plain(regions(stage, role)[region])
