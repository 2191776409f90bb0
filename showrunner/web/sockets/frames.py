"""A frame is one role's screen, drawn once for all of that role's sockets.

A page and a frame come from the same template, so the last frame always equals a fresh load.
"""

import itertools
import json
from typing import Any

from django.template import engines

from showrunner.lib import i18n, world
from showrunner.stages import Screen
from showrunner.web.sockets import context

TEMPLATES = {
    "host": "console/live.html",
    "red": "tablet/live.html",
    "blue": "tablet/live.html",
    "table": "tablet/live.html",
    "house": "overlay/live.html",
    "broadcast": "overlay/live.html",
}
_LIVE_FOLDERS = (
    "audience/",
    "games/",
    "console/live",
    "heats/",
    "overlay/",
    "rundown/live/",
    "set/",
    "tablet/",
)
_FRESH_MS = 50

_serials = itertools.count(1)


class Frame:
    def __init__(
        self, screen: Screen, name: str = "", drawn: dict[str, str] | None = None, **more: Any
    ) -> None:
        """`name` is a template to use in place of the role's own. `drawn` are a page's regions."""
        self.screen = screen
        self.serial = next(_serials)
        self.regions = drawn or {}
        if not drawn:
            with i18n.speaking(screen.stage.language):
                template = engines["jinja2"].get_template(name or TEMPLATES[screen.role])
                template.render(context.of(screen) | more | {"regions": self.regions})
        self._messages: dict[int, tuple[int, str]] = {}

    def is_change_from(self, earlier: "Frame | None") -> bool:
        if earlier is None:
            return True
        is_later = self.screen.stage.version != earlier.screen.stage.version
        return earlier is not self and (is_later or self.regions != earlier.regions)

    def message(self, earlier: "Frame | None") -> str:
        """What a socket that last had `earlier` is sent. Such sockets share one encoding."""
        base, now = earlier.serial if earlier else 0, world.now()
        made, text = self._messages.get(base, (0, ""))
        if not 0 <= now - made < _FRESH_MS:
            had = earlier.regions if earlier else {}
            changed = {name: html for name, html in self.regions.items() if had.get(name) != html}
            text = json.dumps(
                {"regions": changed, "state": state(self.screen, now)}, ensure_ascii=False
            )
            self._messages[base] = now, text
        return text


def compile_templates() -> None:
    """Called as the first screen connects, so that compiling does not delay the first taps."""
    jinja = engines["jinja2"].env  # type: ignore[attr-defined]
    for name in jinja.list_templates(filter_func=lambda name: name.startswith(_LIVE_FOLDERS)):
        jinja.get_template(name)


def page_context(screen: Screen) -> dict[str, Any]:
    return context.of(screen) | {"state": state(screen, world.now())}


def state(screen: Screen, now: int) -> dict[str, Any]:
    """What scripts need. Times are what is left, since a tablet's own clock may be wrong."""
    stage, insert = screen.stage, screen.insert
    match = insert or screen.match
    clock = match.clock if match and not insert else None
    return {
        "version": stage.version,
        "language": stage.language,
        "match": match and match.id,
        "prompt": match and match.prompt,
        "phase": match and match.phase,
        "turn": match and match.turn,
        "paused": bool(match and match.pause),
        "clock": clock
        and {
            "left_ms": clock.left(now),
            "length_ms": clock.length_ms,
            "running": bool(clock.since),
        },
        "break_ms": stage.break_ends and max(0, stage.break_ends - now),
        "sound": {
            "screen": stage.sound_screen,
            "volume": stage.volume,
            "muted": stage.muted,
            "tests": stage.sound_tests,
        },
        "identify": stage.identify,
    }
