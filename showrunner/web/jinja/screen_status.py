"""How a stage's screens are, for the console."""

from collections import defaultdict
from dataclasses import dataclass

from django.utils.translation import gettext, gettext_noop

from games.seats import ROLES, SEATS
from showrunner.engine.view import MatchView
from showrunner.models import Stage
from showrunner.web.sockets.presence import Connected

_ROLES = {
    "host": gettext_noop("Console"),
    "red": gettext_noop("Red"),
    "blue": gettext_noop("Blue"),
    "table": gettext_noop("Face-off device"),
    "house": gettext_noop("House overlay"),
    "broadcast": gettext_noop("Broadcast overlay"),
}
_STATES = {
    "bot": gettext_noop("Bot"),
    "ready": gettext_noop("Ready"),
    "unready": gettext_noop("Connected, not yet ready"),
    "covered": gettext_noop("Covered until it is tapped"),
    "connected": gettext_noop("Connected"),
    "lost": gettext_noop("Connection lost"),
    "absent": gettext_noop("Not connected"),
}


def role_name(role: str) -> str:
    return gettext(_ROLES[role])


def colour(role: str) -> str:
    """The class that gives a seat its colour."""
    return role if role in SEATS else ""


@dataclass(frozen=True)
class Device:
    """A connected screen, without the round trip that changes every second."""

    role: str
    id: str
    browser: str
    address: str
    sound: str
    wake: str
    is_speaker: bool


@dataclass(frozen=True)
class Lamp:
    """How one role's screens are."""

    role: str
    contestant: str | None
    state: str
    count: int
    round_trip_ms: int | None

    @property
    def name(self) -> str:
        return self.contestant or role_name(self.role)

    @property
    def says(self) -> str:
        return gettext(_STATES[self.state])


@dataclass(frozen=True)
class ScreenStatus:
    lamps: dict[str, Lamp]
    shown: tuple[Lamp, ...]
    """The seats that this match needs, and the overlays."""
    missing: tuple[str, ...]
    """Those of its seats that have no screen."""
    is_stuck: bool
    """Whether a seat that is to move has lost its screen."""
    devices: tuple[Device, ...]
    round_trips: tuple[int | None, ...]
    shared: tuple[tuple[Device, ...], ...]
    """The screens of each browser that holds more than one role."""
    on_broadcast: tuple[Device, ...]
    speaker: Device | None


def screen_status(stage: Stage, match: MatchView | None, screens: list[Connected]) -> ScreenStatus:
    lamps: dict[str, Lamp] = {role: _lamp(role, stage, match, screens) for role in ROLES}
    seats = [lamps[role] for role in (("table",) if match and match.face_off else SEATS)]
    to_move = [seat for seat, side in match.seats.items() if side.to_move] if match else []
    devices = tuple(_device(each, stage) for each in screens)
    by_browser = defaultdict(list)
    for each, device in zip(screens, devices, strict=True):
        by_browser[each.browser_id].append(device)
    return ScreenStatus(
        {role: lamp for role, lamp in lamps.items() if role in (*SEATS, "table")},
        shown=(*seats, lamps["house"], lamps["broadcast"]),
        missing=tuple(lamp.role for lamp in seats if match and lamp.state in ("lost", "absent")),
        is_stuck=any(lamp.state == "lost" and lamp.role in to_move for lamp in seats),
        devices=devices,
        round_trips=tuple(each.round_trip_ms for each in screens),
        shared=tuple(
            tuple(held) for held in by_browser.values() if len({d.role for d in held}) > 1
        ),
        on_broadcast=tuple(device for device in devices if device.role == "broadcast"),
        speaker=next((device for device in devices if device.is_speaker), None),
    )


def _device(screen: Connected, stage: Stage) -> Device:
    about = screen.role, screen.id, screen.browser, screen.address, screen.sound, screen.wake
    return Device(*about, is_speaker=stage.sound_screen in (screen.id, screen.role))


def _lamp(role: str, stage: Stage, match: MatchView | None, screens: list[Connected]) -> Lamp:
    trips = [each.round_trip_ms for each in screens if each.role == role]
    played = match.seats.items() if match else ()
    sides = [side for seat, side in played if role in (seat, "table")]
    side = sides[0] if role in SEATS and sides else None
    if side and side.bot:
        state = "bot"
    elif not trips:
        state = "lost" if role in stage.away else "absent"
    elif sides and match and match.phase == "lobby":
        state = "ready" if all(each.ready for each in sides) else "unready"
    else:
        state = "covered" if role in stage.moved else "connected"
    slowest = max((ms for ms in trips if ms is not None), default=None)
    return Lamp(role, side.name if side else None, state, len(trips), slowest)
