"""A guest's screen: a frame that all guests share, and a few regions of their own."""

import json
from copy import copy
from dataclasses import replace
from typing import Any, NamedTuple

from django.template import engines
from markupsafe import escape

from showrunner.audience.view import GuestView, GuestViews
from showrunner.lib import i18n, world
from showrunner.stages import Screen
from showrunner.web.sockets import context, frames

SCENE_MS = {"result": 5000, "finished": 10_000}
"""By phase: longer than the projector takes, from a reveal, to tell the result."""


class Own(NamedTuple):
    """What differs from one phone to the next."""

    regions: dict[str, str]
    answer: str | None


class GuestFrame:
    """Drawn from the `house` screen, so it can hold nothing that the projector may not know."""

    def __init__(self, house: Screen) -> None:
        stage = copy(house.stage)
        stage.replay = None  # a phone stays on the match that it is predicting
        self.screen = replace(house, stage=stage)
        self._guests = GuestViews(self.screen.audience)
        with i18n.speaking(house.stage.language):
            self._context = context.of(self.screen)
            self.regions = self._draw("audience/phone/live.html")
        self._standings: dict[GuestView, dict[str, str]] = {}

    def own(self, guest_id: str) -> Own | None:
        """None for somebody who is no longer a guest."""
        guest = self._guests.get(guest_id)
        if guest is None or self.screen.stage.closed:
            return None
        # Guests who have done alike share one drawing.
        standing = guest._replace(name="", answer=None)
        if standing not in self._standings:
            with i18n.speaking(self.screen.stage.language):
                self._standings[standing] = self._draw("audience/phone/own.html", guest=standing)
        return Own({"name": escape(guest.name), **self._standings[standing]}, guest.answer)

    def message(self, own: Own, earlier: "tuple[GuestFrame, Own] | None") -> str | None:
        """What to send a phone that last had `earlier`, or None if that is still current."""
        regions = self.regions | own.regions
        if earlier:
            frame, its_own = earlier
            had = frame.regions | its_own.regions
            regions = {name: html for name, html in regions.items() if had[name] != html}
            is_later = self.screen.stage.version != frame.screen.stage.version
            if not (regions or is_later or own.answer != its_own.answer):
                return None
        return json.dumps({"regions": regions, "state": self.state(own)}, ensure_ascii=False)

    def state(self, own: Own) -> dict[str, Any]:
        match, now = self.screen.match, world.now()
        # A phone that connects in mid-scene plays no scene, so it waits this long instead.
        told_at = (
            match.opened_at + SCENE_MS[match.phase] if match and match.phase in SCENE_MS else 0
        )
        return frames.state(self.screen, now) | {
            "answer": own.answer,
            "early_ms": max(0, told_at - now),
        }

    def _draw(self, template: str, **values: Any) -> dict[str, str]:
        regions: dict[str, str] = {}
        engines["jinja2"].get_template(template).render(
            self._context | values | {"regions": regions}
        )
        return regions
