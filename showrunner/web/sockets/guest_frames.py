"""A guest's screen: a frame that all guests share, and a few regions of their own."""

import json
from copy import copy
from dataclasses import replace
from functools import lru_cache
from itertools import count
from typing import Any, NamedTuple

from django.template import engines
from django.urls import reverse
from django.utils.safestring import SafeString
from markupsafe import escape

from showrunner.audience.view import GuestViews, Standing
from showrunner.heats.view import HeatsView, Own
from showrunner.lib import i18n, world
from showrunner.stages import Screen, pairing
from showrunner.web.sockets import context, frames

SCENE_MS = {"result": 5000, "finished": 10_000}
"""By phase: longer than the projector takes, from a reveal, to tell the result."""
FRESH_MS = 250

_serials = count(1)


class Phone(NamedTuple):
    """All that one guest's screen depends on. Guests who have done alike differ only by name."""

    name: str
    answer: str | None
    standing: Standing
    in_heats: Own | None
    seat: str | None
    """The page on which they have a match to play."""


Shown = tuple["GuestFrame", Phone]


class GuestFrame:
    """Drawn from the `house` screen, so it can hold nothing that the projector may not know."""

    def __init__(self, house: Screen) -> None:
        stage = copy(house.stage)
        stage.replay = None  # a phone stays on the match that it is predicting
        self.screen, self.serial = replace(house, stage=stage), next(_serials)
        self._language = stage.language
        self._guests = GuestViews(self.screen.audience)
        heats = HeatsView.of(stage)
        self._in_heats = heats.own if heats else {}
        self._seats = {
            device: reverse("tablet", args=[seat.stage_id, seat.role])
            for device, seat in pairing.guests_seats(stage).items()
        }
        with i18n.speaking(stage.language):
            self._context = context.of(self.screen) | {"heats": heats}
        self._shared = self._draw("audience/phone/live.html")
        self.is_being_answered = bool(self.screen.audience.answered)
        self._standings: dict[Standing, dict[str, str]] = {}
        self._messages: dict[object, str | None] = {}

    def guest(self, guest_id: str) -> Phone | None:
        """None for somebody who is no longer a guest."""
        if self.screen.stage.closed or (guest := self._guests.get(guest_id)) is None:
            return None
        seat = self._seats.get(self.screen.audience.places[guest_id].key)
        return Phone(*guest, self._in_heats.get(guest_id), seat)

    def regions(self, guest: Phone) -> dict[str, str]:
        if guest.standing not in self._standings:
            results = {"last_turn": self._guests.last_turn, "winner": self._guests.winner}
            own = self._draw("audience/phone/own.html", guest=guest.standing, **results)
            self._standings[guest.standing] = own
        own = {"name": escape(guest.name), "entrant": _entrant(self._language, guest.in_heats)}
        return {**self._shared, **self._standings[guest.standing], **own}

    def message(self, guest: Phone, earlier: Shown | None) -> str | None:
        """What to send a phone that last had `earlier`, or None if that is still current."""
        if earlier is None or earlier[1].name != guest.name:
            return self._encode(guest, earlier)
        # Guests who have done alike, and whose phones had the same, share one encoding.
        frame, was = earlier
        key = frame.serial, was[1:], guest[1:], world.now() // FRESH_MS
        if key not in self._messages:
            self._messages[key] = self._encode(guest, earlier)
        return self._messages[key]

    def state(self, guest: Phone) -> dict[str, Any]:
        match, now = self.screen.match, world.now()
        # A phone that connects in mid-scene plays no scene, so it waits this long instead.
        told = match.opened_at + SCENE_MS[match.phase] if match and match.phase in SCENE_MS else 0
        own = {"answer": guest.answer, "early_ms": max(0, told - now), "seat": guest.seat}
        return frames.state(self.screen, now) | own

    def _encode(self, guest: Phone, earlier: Shown | None) -> str | None:
        changed = self.regions(guest)
        if earlier:
            frame, was = earlier
            had = frame.regions(was)
            changed = {name: html for name, html in changed.items() if had[name] != html}
            is_later = self.screen.stage.version != frame.screen.stage.version
            if not (changed or is_later or (guest.answer, guest.seat) != (was.answer, was.seat)):
                return None
        return json.dumps({"regions": changed, "state": self.state(guest)}, ensure_ascii=False)

    def _draw(self, template: str, **values: Any) -> dict[str, str]:
        regions: dict[str, str] = {}
        with i18n.speaking(self.screen.stage.language):
            found = engines["jinja2"].get_template(template)
            found.render(self._context | values | {"regions": regions})
        return regions


@lru_cache(maxsize=1024)
def _entrant(language: str, own: Own | None) -> SafeString:
    """Cached, since no two entrants have the same, and each changes only with a result."""
    with i18n.speaking(language):
        template = engines["jinja2"].get_template("heats/live/entrant.html")
        return SafeString(template.render({"own": own}).strip())
