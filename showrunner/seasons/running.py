"""Starting a season, changing it, and renewing its link."""

from dataclasses import dataclass

from django.db import IntegrityError

from games.refusals import Illegal, Unknown
from games.words import _
from showrunner.engine.clock import to_datetime
from showrunner.lib import db, world
from showrunner.seasons.models import Season


@dataclass(frozen=True)
class Settings:
    name: str
    best_evenings: int | None
    evenings: list[int]
    is_running: bool
    runs_from: int
    """Tonight's number as the host saw it, so that an evening closed meanwhile is not left out."""


def find(season_id: str) -> Season:
    found = Season.objects.filter(id=season_id).first()
    if found is None:
        raise Unknown(_("There is no such season."))
    return found


def with_key(key: str) -> Season:
    found = Season.objects.filter(key=key).first()
    if found is None:
        raise Unknown(_("This link has been replaced. Ask the host for the new one."))
    return found


def current() -> Season | None:
    """The season that the slate shows: the running one, or else the newest."""
    return Season.objects.first()


def start(settings: Settings) -> Season:
    with db.writing():
        made = Season.objects.create(
            id=world.plain_id(8), created_at=to_datetime(world.now()), key=world.key()
        )
        change(made, settings)
        return find(made.id)


def change(season: Season, settings: Settings) -> None:
    try:
        with db.writing():
            Season.objects.filter(id=season.id).update(**vars(settings))
    except IntegrityError:
        why = _("Another season is running. Untick Running in its settings first.")
        raise Illegal(why) from None


def renew_link(season: Season) -> None:
    with db.writing():
        Season.objects.filter(id=season.id).update(key=world.key())


def delete(season: Season) -> None:
    """Its evenings, matches and finales stay."""
    with db.writing():
        season.delete()
