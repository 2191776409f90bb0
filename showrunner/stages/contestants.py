"""Changing a contestant, and with them every screen and result that they are in."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from games.refusals import Unknown
from games.seats import SEATS
from games.words import _
from showrunner.lib import db
from showrunner.lib.names import key
from showrunner.models import Contestant, Match, Stage
from showrunner.stages import listing
from showrunner.stages.change import Caller, Change, changing


def find(contestant_id: int) -> Contestant:
    found = Contestant.objects.filter(id=contestant_id).first()
    if found is None:
        raise Unknown(_("That contestant is no longer on the roster."))
    return found


@contextmanager
def locked() -> Iterator[list[str]]:
    """Lock every stage that could show a contestant, in the order that other locks take them."""
    with db.writing():
        shown_on = Stage.objects.filter(closed=False, for_guest=False).order_by("id")
        yield list(shown_on.select_for_update().values_list("id", flat=True))


@contextmanager
def editing(caller: Caller) -> Iterator[None]:
    """Contestants are changed inside this. Every stage then catches up, in the same transaction."""
    with locked() as stage_ids:
        yield
        for stage_id in stage_ids:
            with changing(stage_id) as change:
                catch_up(change, caller)


def update(contestant: Contestant, **changes: Any) -> None:
    """Call it inside `editing`. A new name goes on the plates of all their matches."""
    label, name = contestant.label, contestant.name
    for field, value in changes.items():
        setattr(contestant, field, value)
    contestant.save(update_fields=changes)
    for seat in SEATS:
        theirs = Match.objects.filter(**{f"{seat}_contestant": contestant})
        if contestant.label != label:
            theirs.update(**{seat: contestant.label})
        elif contestant.name != name:  # a match can be set up under the full name
            plates = [
                each for each in theirs.values_list(seat, flat=True) if key(each) == key(name)
            ]
            theirs.filter(**{f"{seat}__in": plates}).update(**{seat: contestant.name})


def catch_up(change: Change, caller: Caller) -> None:
    """An unfinished match records a new name in its trail. An ended one keeps its receipt."""
    change.touch()
    if change.stage.has_heats:
        change.stage.heats_version += 1
    if change.stage.match_id is None:
        return
    listed = listing.row(change.stage.match_id)
    if (photos := listing.photos(listed)) != change.stage.seat_photos:
        change.stage.seat_photos = photos
        change.note(caller, "branding", {"what": "photo"})
    for seat, name in listed.names.items():
        if change.match and not change.match.outcome and change.match.names[seat] != name:
            change.do(caller, "rename", seat=seat, name=name)
