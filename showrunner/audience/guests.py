"""Joining a stage, and what the host does about guests' names.

A function that takes a `Stage` is called with that stage locked, and its caller saves it.
"""

from itertools import count
from typing import Any

from django.db.models import QuerySet

from games.refusals import Illegal, Refusal, Unknown
from games.words import Words, _
from showrunner.audience.locking import locked
from showrunner.audience.models import Guest, Leaderboard
from showrunner.engine import fields
from showrunner.engine.chain import digest
from showrunner.lib import i18n, limits, names, world
from showrunner.models import Stage

CODE_LENGTH = 5


class NotAGuest(Refusal):
    code = "unauthorised"

    def __init__(self) -> None:
        super().__init__(
            _("You are not in this audience. To join, scan the code on the big screen.")
        )


def new_code() -> str:
    while Stage.objects.filter(audience_code=(code := world.plain_id(CODE_LENGTH))).exists():
        pass
    return code


def stage_with_code(typed: str) -> Stage:
    stage = Stage.objects.filter(audience_code=typed.lower(), closed=False).first()
    if stage is None:
        raise Unknown(_("That address is wrong or out of date. Look at the big screen again."))
    return stage


def with_key(key: str) -> QuerySet[Guest]:
    return Guest.objects.filter(key=digest(key), stage__closed=False)


def read_name(value: Any, field: str = "name") -> str:
    return fields.read_name(fields.read_text(value, field, limits.GUEST_NAME), field)


def plain_name(number: int) -> Words:
    return _("Guest %(number)s", number=number)


def unless_joinable(stage: Stage) -> Words | None:
    if not stage.audience_open:
        return _("This stage is not open to guests just now.")
    return _("The host has closed the doors.") if stage.doors_closed else None


def join(stage_id: str, name: Any, key: str, device: str = "") -> Guest:
    """With a key that has joined already, as after a lost reply, it gives that guest."""
    name = read_name(name)
    with locked(stage_id) as stage:
        if known := stage.guests.filter(key=digest(key)).first():
            return known
        if obstacle := unless_joinable(stage):
            raise Illegal(obstacle)
        if stage.guests_joined >= limits.GUESTS and stage.guests.count() >= limits.GUESTS:
            raise Illegal(_("This stage is full. It takes %(n)s guests.", n=limits.GUESTS))
        _refuse_if_taken(stage.guests.all(), name)
        stage.guests_joined += 1
        stage.guests_version += 1
        return stage.guests.create(
            id=world.plain_id(),
            number=stage.guests_joined,
            key=digest(key),
            device=device,
            name=name,
            name_key=names.key(name),
            is_approved=not stage.approves_names,
        )


def find(stage: Stage, guest_id: str) -> Guest:
    guest = stage.guests.filter(id=guest_id).first()
    if guest is None:
        raise Unknown(_("There is no such guest."))
    return guest


def rename(stage: Stage, guest_id: str, name: str) -> None:
    """With no `name` they get their number, or the next that no other guest has taken."""
    guest = find(stage, guest_id)
    others = stage.guests.exclude(id=guest.id)
    if not name:
        with i18n.speaking(stage.language):
            plain = (i18n.say(plain_name(number)) for number in count(guest.number))
            name = next(each for each in plain if not _is_taken(others, each))
    _refuse_if_taken(others, name)
    guest.name, guest.name_key, guest.is_approved = name, names.key(name), True
    guest.save(update_fields=["name", "name_key", "is_approved"])
    stage.guests_version += 1


def approve(stage: Stage, guest_id: str) -> None:
    stage.guests.filter(id=find(stage, guest_id).id).update(is_approved=True)
    stage.guests_version += 1


def approve_upto(stage: Stage, number: int) -> None:
    """By number, so that a name which came after the host last looked is not approved."""
    stage.guests.filter(number__lte=number, is_approved=False).update(is_approved=True)
    stage.guests_version += 1


def remove(stage: Stage, guest_id: str) -> None:
    """Their answers go too."""
    find(stage, guest_id).delete()
    stage.guests_version += 1


def forget_all(stage: Stage) -> None:
    stage.guests.all().delete()
    Leaderboard.objects.filter(stage=stage).delete()
    stage.audience_open = stage.doors_closed = stage.is_result_off_air = False
    stage.audience_code, stage.guests_joined = "", 0
    stage.guests_version += 1


def _is_taken(among: QuerySet[Guest], name: str) -> bool:
    return among.filter(name_key=names.key(name)).exists()


def _refuse_if_taken(among: QuerySet[Guest], name: str) -> None:
    if _is_taken(among, name):
        raise Illegal(_("Somebody here already has that name. Add a letter or a number."))
