"""Which of a stage's screens are connected, ready or lost, for the console."""

from collections import defaultdict
from dataclasses import dataclass

from django.utils.translation import gettext_noop

from games.seats import ROLES, SEATS
from showrunner.engine.view import MatchView
from showrunner.lib.i18n import translated
from showrunner.models import Stage
from showrunner.stages.pairing import PAIRED_ROLES
from showrunner.web.sockets.presence import Connected

_ROLES = {
    "host": gettext_noop("Console"),
    "red": gettext_noop("Red"),
    "blue": gettext_noop("Blue"),
    "table": gettext_noop("Face-off device"),
    "house": gettext_noop("House overlay"),
    "broadcast": gettext_noop("Broadcast overlay"),
    "commentator": gettext_noop("Commentator"),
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
    return translated(_ROLES[role])


def colour(role: str) -> str:
    """The class that gives a seat its colour."""
    return role if role in SEATS else ""


@dataclass(frozen=True)
class RoleStatus:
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
        return translated(_STATES[self.state])


@dataclass(frozen=True)
class ScreenStatus:
    seats: list[RoleStatus]
    """Every role that a tablet can be paired as."""
    shown: list[RoleStatus]
    """The seats that this match needs, and the overlays."""
    missing: list[str]
    """The match's seats that have no screen."""
    is_stuck: bool
    """Whether a seat that is to move has lost its screen."""
    shared: list[list[Connected]]
    """The screens of each browser that holds more than one role."""
    on_broadcast: list[Connected]
    speakers: list[Connected]


def screen_status(stage: Stage, match: MatchView | None, screens: list[Connected]) -> ScreenStatus:
    roles: dict[str, RoleStatus] = {role: _status(role, stage, match, screens) for role in ROLES}
    needed = [roles[role] for role in (("table",) if match and match.face_off else SEATS)]
    to_move = [seat for seat, side in match.seats.items() if side.to_move] if match else []
    by_browser = defaultdict(list)
    for each in screens:
        by_browser[each.browser_id].append(each)
    return ScreenStatus(
        seats=[roles[role] for role in PAIRED_ROLES],
        shown=[*needed, roles["house"], roles["broadcast"]],
        missing=[each.role for each in needed if match and each.state in ("lost", "absent")],
        is_stuck=any(each.state == "lost" and each.role in to_move for each in needed),
        shared=[held for held in by_browser.values() if len({each.role for each in held}) > 1],
        on_broadcast=[each for each in screens if each.role in ("broadcast", "commentator")],
        speakers=[each for each in screens if stage.sound_screen in (each.id, each.role)],
    )


def _status(
    role: str, stage: Stage, match: MatchView | None, screens: list[Connected]
) -> RoleStatus:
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
    return RoleStatus(role, side.name if side else None, state, len(trips), slowest)
