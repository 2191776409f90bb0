"""Puts what was read on the roster: all of it, once, or none of it."""

from collections.abc import Sequence

from django.db import connection

from games.refusals import Illegal, Stale
from games.words import _, joined
from showrunner.engine.chain import digest
from showrunner.lib import db
from showrunner.roster.models import Contestant
from showrunner.roster.reading import Signup
from showrunner.roster.sheet import MOST_CONTESTANTS, TOO_MANY


def roster() -> list[Contestant]:
    return list(Contestant.objects.all())


def fingerprint(roster: Sequence[Contestant]) -> str:
    """Changes whenever anyone is added or removed."""
    return digest(str([each.id for each in roster]))


def store(lines: Sequence[Signup], replace: bool = False, seen: str | None = None) -> None:
    """`seen` is the fingerprint of the roster that the host's preview was made against."""
    new = [Contestant(name=line.name, on_air=line.on_air, seed=line.seed) for line in lines]
    with db.writing():
        _lock()
        present = roster()
        if seen not in (None, fingerprint(present)):
            if _entrants(present if replace else present[-len(new) :]) == _entrants(new):
                return  # confirmed twice
            raise Stale(_("The roster has changed since this preview. Preview it again."))
        if replace:
            Contestant.objects.all().delete()
        elif len(present) + len(new) > MOST_CONTESTANTS:
            raise Illegal(joined(TOO_MANY, _("It has %(n)s already.", n=len(present))))
        Contestant.objects.bulk_create(new)


def _lock() -> None:
    """Locks the table, since an empty roster has no row to lock. SQLite has only one writer."""
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            cursor.execute(f"LOCK TABLE {Contestant._meta.db_table} IN EXCLUSIVE MODE")


def _entrants(contestants: Sequence[Contestant]) -> list[dict[str, object]]:
    return [each.as_entrant() for each in contestants]
