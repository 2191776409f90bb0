"""Finding a stage's heats, and reading their state from the journal."""

from functools import lru_cache
from typing import Any

from games.refusals import Illegal, Unknown
from games.words import _
from showrunner import journal
from showrunner.engine.chain import Entry
from showrunner.engine.replay import Diverged
from showrunner.heats.models import Entrant, Heats
from showrunner.heats.swiss.book import Book
from showrunner.lib.sql import Param, Prepared
from showrunner.models import Match
from showrunner.tournaments.knockout.book import Result
from showrunner.tournaments.loading import in_ms

_results = Prepared(
    Match.objects.filter(pairing__heats=Param("heats")).values_list(
        "id", "started_at", "ended_at", "ruled_winner", "winner", "ended"
    )
)
_people = Prepared(
    Entrant.objects.filter(heats=Param("heats")).values_list(
        "number", "guest_id", "contestant_id", "contestant__on_air", "contestant__name"
    )
)


def find(heats_id: str) -> Heats:
    found = Heats.objects.select_related("stage").filter(id=heats_id).first()
    if found is None:
        raise Unknown(_("There are no such heats."))
    return found


def open_on(stage_id: str, *, lock: bool = False) -> Heats | None:
    rows = Heats.objects.select_for_update() if lock else Heats.objects
    return rows.filter(stage=stage_id, closed=False).first()


def require(stage_id: str, *, lock: bool = False) -> Heats:
    if found := open_on(stage_id, lock=lock):
        return found
    raise Illegal(_("This stage has no heats."))


def read(heats: Heats) -> Book:
    """Three queries. The chain is read first, so every match that it names is among the results."""
    entries, _seeds = journal.read(heats.chain)
    if not entries:
        raise journal.Damaged(heats.chain, 1)
    return book_of(heats, entries)


def book_of(heats: Heats, entries: list[Entry]) -> Book:
    results, people = _results(heats=heats.id), _people(heats=heats.id)
    try:
        return _book(tuple(entries), tuple(results), tuple(people))
    except Diverged as diverged:
        raise journal.Damaged(heats.chain, diverged.seq) from None


def export(heats: Heats) -> dict[str, Any]:
    whole = journal.export(heats.chain)
    if not (heats.closed or any(entry["kind"] == "drawn" for entry in whole["entries"])):
        raise Illegal(_("The export opens once the draw is made."))
    return whole


@lru_cache(maxsize=4)
def _book(entries: tuple[Entry, ...], results: tuple[Any, ...], people: tuple[Any, ...]) -> Book:
    """Cached by all that it is made from. It is read every second, and changes with a result."""
    return Book(
        entries,
        {
            id_: Result(in_ms(started), in_ms(ended), ruled or winner, reason)
            for id_, started, ended, ruled, winner, reason in results
        },
        {
            number: {"name": on_air or name, "guest_id": guest_id, "contestant_id": contestant_id}
            for number, guest_id, contestant_id, on_air, name in people
        },
    )
