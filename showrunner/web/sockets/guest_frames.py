"""A guest's screen: a frame that all guests share, and a few regions of their own."""

import json
from copy import copy
from dataclasses import replace
from itertools import count
from typing import Any

from django.template import engines
from markupsafe import escape

from showrunner.audience.view import GuestView, GuestViews, Standing
from showrunner.lib import i18n, world
from showrunner.stages import Screen
from showrunner.web.sockets import context, frames

SCENE_MS = {"result": 5000, "finished": 10_000}
"""By phase: longer than the projector takes, from a reveal, to tell the result."""
FRESH_MS = 250

_serials = count(1)

Shown = tuple["GuestFrame", GuestView]


class GuestFrame:
    """Drawn from the `house` screen, so it can hold nothing that the projector may not know."""

    def __init__(self, house: Screen) -> None:
        stage = copy(house.stage)
        stage.replay = None  # a phone stays on the match that it is predicting
        self.screen, self.serial = replace(house, stage=stage), next(_serials)
        self._guests = GuestViews(self.screen.audience)
        with i18n.speaking(stage.language):
            self._context = context.of(self.screen)
        self._shared = self._draw("audience/phone/live.html")
        self.is_being_answered = bool(self.screen.audience.answered)
        self._standings: dict[Standing, dict[str, str]] = {}
        self._messages: dict[object, str | None] = {}

    def guest(self, guest_id: str) -> GuestView | None:
        """None for somebody who is no longer a guest."""
        return None if self.screen.stage.closed else self._guests.get(guest_id)

    def regions(self, guest: GuestView) -> dict[str, str]:
        if guest.standing not in self._standings:
            results = {"last_turn": self._guests.last_turn, "winner": self._guests.winner}
            own = self._draw("audience/phone/own.html", guest=guest.standing, **results)
            self._standings[guest.standing] = own
        return {**self._shared, **self._standings[guest.standing], "name": escape(guest.name)}

    def message(self, guest: GuestView, earlier: Shown | None) -> str | None:
        """What to send a phone that last had `earlier`, or None if that is still current."""
        if earlier is None or earlier[1].name != guest.name:
            return self._encode(guest, earlier)
        # Guests who have done alike, and whose phones had the same, share one encoding.
        frame, was = earlier
        key = frame.serial, was[1:], guest[1:], world.now() // FRESH_MS
        if key not in self._messages:
            self._messages[key] = self._encode(guest, earlier)
        return self._messages[key]

    def state(self, guest: GuestView) -> dict[str, Any]:
        match, now = self.screen.match, world.now()
        # A phone that connects in mid-scene plays no scene, so it waits this long instead.
        told = match.opened_at + SCENE_MS[match.phase] if match and match.phase in SCENE_MS else 0
        own = {"answer": guest.answer, "early_ms": max(0, told - now)}
        return frames.state(self.screen, now) | own

    def _encode(self, guest: GuestView, earlier: Shown | None) -> str | None:
        changed = self.regions(guest)
        if earlier:
            frame, was = earlier
            had = frame.regions(was)
            changed = {name: html for name, html in changed.items() if had[name] != html}
            is_later = self.screen.stage.version != frame.screen.stage.version
            if not (changed or is_later or guest.answer != was.answer):
                return None
        return json.dumps({"regions": changed, "state": self.state(guest)}, ensure_ascii=False)

    def _draw(self, template: str, **values: Any) -> dict[str, str]:
        regions: dict[str, str] = {}
        with i18n.speaking(self.screen.stage.language):
            found = engines["jinja2"].get_template(template)
            found.render(self._context | values | {"regions": regions})
        return regions
