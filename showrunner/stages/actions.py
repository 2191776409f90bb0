"""Actions on the stage itself: its overlay, tablets, sound and keys. Each is noted in the trail."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

from django.conf import settings

from games.contract import Data
from games.options import Clock, Count
from games.refusals import Illegal, Malformed
from games.seats import ROLES
from games.words import _
from showrunner import journal, models
from showrunner.engine import fields
from showrunner.engine.notes import SLATES
from showrunner.stages import pairing
from showrunner.stages.change import Caller, Change

KEYED_ROLES = tuple(role for role in ROLES if role != "host")
SCREEN_ID = re.compile(r"[a-z0-9-]{1,40}")


@dataclass(frozen=True)
class StageAction:
    read: Callable[[Data], Data]
    """What the trail says of it, from the request."""
    run: Callable[[Change, Data], None]
    roles: tuple[str, ...] = ("host",)
    is_needed: Callable[[Change, Data], bool] = lambda change, about: True


def read_seconds(args: Data, default: float) -> int:
    """The `seconds` of a request, in milliseconds."""
    seconds = default if args.get("seconds") is None else args["seconds"]
    ms = Clock("seconds", _("Seconds"), default).store(seconds)
    assert ms
    return ms


def _read_on(args: Data) -> Data:
    return {"on": fields.read_flag(args.get("on", True), "on")}


def _switch(field: str) -> StageAction:
    return StageAction(_read_on, lambda change, about: setattr(change.stage, field, about["on"]))


def keep_cover(change: Change, caller: Caller, type_: str) -> None:
    """No match runs under the cover, or a clock would pick for those who cannot see their cards."""
    if change.stage.covered and type_ == "start":
        change.pause("covered")
    elif change.stage.covered and type_ == "resume":
        change.stage.covered = False
        change.note(caller, "cover", {"on": False})


def _cover(change: Change, about: Data) -> None:
    change.stage.covered = about["on"]
    if about["on"]:
        change.pause("covered")
    else:
        _resume_if_uncovered(change)


def _resume_if_uncovered(change: Change) -> None:
    is_covered = change.stage.covered or change.is_timing_a_covered_seat
    if change.match and change.match.pause == "covered" and not is_covered:
        change.resume()
        _pause_if_away(change, change.stage.away)


def _pause_if_away(change: Change, away: list[str]) -> None:
    if change.match and change.stage.pause_when_away:
        setup = change.match.setup
        people = [seat for seat, each in setup.contestants.items() if not each.bot]
        if set(away).intersection(["table"] if setup.is_face_off else people):
            change.pause("away")


def _role(choices: tuple[str, ...]) -> Callable[[Data], Data]:
    return lambda args: {"role": fields.read_choice(args.get("role"), "role", choices)}


def _read_slate(args: Data) -> Data:
    name = fields.read_choice(args.get("name") or "", "name", (*SLATES, ""))
    page = Count("page", _("Page"), 1, most=100).store(args.get("page", 1))
    return {"name": name, "page": page, "ms": read_seconds(args, 300) if name == "break" else None}


def _show_slate(change: Change, about: Data) -> None:
    stage = change.stage
    stage.slate, stage.slate_page, stage.replay = about["name"], about["page"], None
    stage.break_ends = about["ms"] and change.now + about["ms"]


def _read_replay(args: Data) -> Data:
    if not args.get("match"):
        return {}
    seq = Count("seq", _("Entry"), 1, most=fields.LARGEST_NUMBER).store(args.get("seq", 1))
    return {"match": fields.read_name(args["match"], "match"), "seq": seq}


def _show_replay(change: Change, about: Data) -> None:
    ended = models.Match.objects.exclude(ended__in=("", models.Match.SET_ASIDE))
    if about and not ended.filter(id=about["match"]).exists():
        raise Illegal(_("Only a match that has ended can be replayed."))
    if about and (damage := journal.damage_to(about["match"])):
        raise damage
    change.stage.replay, change.stage.slate = about or None, ""


def _read_screen(value: Any) -> str:
    if not isinstance(value, str) or not SCREEN_ID.fullmatch(value):
        raise Malformed(_("screen must be the id of a connected screen."))
    return value


def _read_some(readers: Mapping[str, Callable[[Any], Any]]) -> Callable[[Data], Data]:
    """For an action that sets whichever of its fields are given."""

    def read(args: Data) -> Data:
        if not readers.keys() & args.keys():
            raise Malformed(_("Give at least one of %(list)s.", list=", ".join(readers)))
        return {name: reader(args[name]) for name, reader in readers.items() if name in args}

    return read


def _set_fields(change: Change, about: Data) -> None:
    for name, value in about.items():
        setattr(change.stage, "sound_screen" if name == "screen" else name, value)


def _read_accent(value: Any) -> str:
    if not isinstance(value, str) or not re.fullmatch(r"(#[0-9a-fA-F]{6})?", value):
        raise Malformed(_("accent must be a colour such as #3fd0c9, or empty."))
    return value.lower()


def _read_address(value: Any) -> str:
    if not isinstance(value, str) or not re.fullmatch(r"[A-Za-z0-9.-]{0,253}", value):
        raise Malformed(_("address must be an IPv4 address or a host name, or empty."))
    return value


def _test_sound(change: Change, about: Data) -> None:
    change.stage.sound_tests += 1


def _identify(change: Change, about: Data) -> None:
    # With the version, asking the same screen twice is a change too.
    change.stage.identify = f"{about['screen']} {change.stage.version}"


def _uncover(change: Change, about: Data) -> None:
    change.stage.moved = [role for role in change.stage.moved if role != about["role"]]
    _resume_if_uncovered(change)


def _go_away(change: Change, about: Data) -> None:
    change.stage.away = [*change.stage.away, about["role"]]
    _pause_if_away(change, [about["role"]])


def _come_back(change: Change, about: Data) -> None:
    change.stage.away = [role for role in change.stage.away if role != about["role"]]


def _close(change: Change, about: Data) -> None:
    change.moment.refuse_if_damaged()
    if change.has_unfinished_match:
        raise Illegal(_("A match is still on this stage. Finish or abandon it first."))
    change.stage.closed = True
    models.Match.objects.filter(id=change.stage.match_id).update(sealed=True)
    for role in KEYED_ROLES:
        pairing.renew(change, role)


_SOUND = {
    "screen": _read_screen,
    "volume": Count("volume", _("Volume"), 80, most=100).store,
    "muted": lambda value: fields.read_flag(value, "muted"),
}
_SETTINGS = {
    "name": fields.read_name,
    "title": lambda value: fields.read_text(value, "title", fields.LONGEST_NAME),
    "accent": _read_accent,
    "address": _read_address,
    "language": lambda value: fields.read_choice(
        value, "language", tuple(dict(settings.LANGUAGES))
    ),
}
_seat = _role(pairing.PAIRED_ROLES)

ACTIONS: Mapping[str, StageAction] = {
    "blank": _switch("blank"),
    "cover": StageAction(_read_on, _cover),
    "privacy": _switch("privacy"),
    "pause_when_away": _switch("pause_when_away"),
    "slate": StageAction(_read_slate, _show_slate),
    "replay": StageAction(_read_replay, _show_replay),
    "sound": StageAction(_read_some(_SOUND), _set_fields),
    "sound_test": StageAction(lambda args: {}, _test_sound),
    "identify": StageAction(lambda args: {"screen": _read_screen(args.get("screen"))}, _identify),
    "settings": StageAction(_read_some(_SETTINGS), _set_fields),
    "invite": StageAction(_seat, lambda change, about: pairing.invite(change, about["role"])),
    "renew": StageAction(
        _role(KEYED_ROLES), lambda change, about: pairing.renew(change, about["role"])
    ),
    "close": StageAction(lambda args: {}, _close),
    "uncover": StageAction(
        _seat,
        _uncover,
        pairing.PAIRED_ROLES,
        lambda change, about: about["role"] in change.stage.moved,
    ),
    "away": StageAction(
        _seat, _go_away, ("system",), lambda change, about: about["role"] not in change.stage.away
    ),
    "back": StageAction(
        _seat, _come_back, ("system",), lambda change, about: about["role"] in change.stage.away
    ),
}
