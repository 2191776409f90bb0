"""Adding to the roster and removing from it. An import is stored whole, once, or not at all."""

from collections import defaultdict
from collections.abc import Iterable, Sequence

from django.db import connection
from django.db.models import Max, QuerySet

from games.refusals import Illegal, Stale
from games.words import Words, _, joined
from showrunner import stages
from showrunner.engine.chain import digest
from showrunner.lib import names
from showrunner.models import Contestant
from showrunner.roster import references
from showrunner.roster.reading import Signup
from showrunner.roster.sheet import MOST_CONTESTANTS, TOO_MANY, listed
from showrunner.stages import contestants

_HOST = stages.Caller("host")


def roster() -> list[Contestant]:
    return list(Contestant.objects.roster())


def fingerprint(roster: Sequence[Contestant]) -> str:
    """Changes whenever anyone is added or removed."""
    return digest(str([each.id for each in roster]))


def store(
    lines: Sequence[Signup],
    replace: bool = False,
    seen: str | None = None,
    caller: stages.Caller = _HOST,
) -> None:
    """`seen` is the fingerprint of the roster that the host's preview was made against."""
    with contestants.editing(caller):
        _lock()
        present = roster()
        if seen not in (None, fingerprint(present)):
            if _fields(present if replace else present[-len(lines) :]) == _fields(lines):
                return  # confirmed twice
            raise Stale(_("The roster has changed since this preview. Preview it again."))
        if replace:
            Contestant.objects.update(on_roster=False)
        elif len(present) + len(lines) > MOST_CONTESTANTS:
            raise Illegal(joined(TOO_MANY, _("It has %(n)s already.", n=len(present))))
        _add(lines)
        _forget_the_unused()


def note_on_returning(lines: Sequence[Signup]) -> Words | None:
    """Names those whom `store` would take for somebody who is known, and not on the roster."""
    known = set(
        map(names.key, Contestant.objects.filter(on_roster=False).values_list("name", flat=True))
    )
    returning = [line.name for line in lines if names.key(line.name) in known]
    note = _("Known from before, and given their earlier results and photos: %(list)s.")
    return note.given(list=listed(returning)) if returning else None


def put_on_roster(contestant: Contestant) -> None:
    if not contestant.on_roster:
        contestants.update(contestant, on_roster=True, place=_next_place())


def refuse_if_overfull() -> None:
    if Contestant.objects.roster().count() > MOST_CONTESTANTS:
        raise Illegal(TOO_MANY)


def remove(ids: Iterable[int]) -> None:
    """Their results, their place in a tournament and their photo stay."""
    with contestants.locked():
        Contestant.objects.filter(id__in=ids).update(on_roster=False, seed=None)
        _forget_the_unused()


def _add(lines: Sequence[Signup]) -> None:
    """Somebody who is known, and not on the roster, comes back with their photo and results."""
    known: dict[str, list[Contestant]] = defaultdict(list)
    for each in Contestant.objects.filter(on_roster=False):
        known[names.key(each.name)].append(each)
    # A photo can be uploaded ahead of the sheet, under the name that will be on air.
    awaited = set(_never_played().exclude(photo=""))
    new = []
    for place, line in enumerate(lines, _next_place()):
        fields = {"name": line.name, "on_air": line.on_air, "seed": line.seed, "place": place}
        namesakes = known[names.key(line.name)]
        if not namesakes and all(each in awaited for each in known[names.key(line.on_air)]):
            namesakes = known[names.key(line.on_air)]
        if namesakes:
            returning = next((e for e in namesakes if e.on_air == line.on_air), namesakes[0])
            namesakes.remove(returning)
            fields["on_air"] = line.on_air or returning.on_air
            contestants.update(returning, on_roster=True, **fields)
        else:
            new.append(Contestant(**fields))
    Contestant.objects.bulk_create(new)


def _next_place() -> int:
    last: int = Contestant.objects.aggregate(last=Max("place", default=0))["last"]
    return last + 1


def _never_played() -> QuerySet[Contestant]:
    """Of those who are not on the roster, and are no guest or entrant either."""
    return references.unreferenced(Contestant.objects.filter(on_roster=False))


def _forget_the_unused() -> None:
    _never_played().filter(photo="").delete()


def _lock() -> None:
    """Locks the table, since an empty roster has no row to lock. SQLite has only one writer."""
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            cursor.execute(f"LOCK TABLE {Contestant._meta.db_table} IN EXCLUSIVE MODE")


def _fields(people: Sequence[Contestant | Signup]) -> list[tuple[str, int | None]]:
    return [(each.name, each.seed) for each in people]
