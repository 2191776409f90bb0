"""Finding a tournament, and reading its state from the journal."""

from datetime import datetime
from typing import Any

from games.contract import Data
from games.refusals import Unknown
from games.words import _
from showrunner import journal
from showrunner.engine.chain import Entry
from showrunner.engine.clock import to_ms
from showrunner.engine.replay import Diverged
from showrunner.models import Match
from showrunner.tournaments.knockout.book import Book, Result
from showrunner.tournaments.models import Tournament


def find(tournament_id: str, *, lock: bool = False) -> Tournament:
    rows = Tournament.objects.select_for_update() if lock else Tournament.objects
    found = rows.filter(id=tournament_id).first()
    if found is None:
        raise Unknown(_("There is no such tournament."))
    return found


def read(tournament: Tournament) -> Book:
    """Three queries. The chain is read first, so every match that it names is among the results."""
    entries, _seeds = journal.read(tournament.chain)
    try:
        return book_of(tournament, entries)
    except Diverged as diverged:
        raise journal.Damaged(tournament.chain, diverged.seq) from None


def book_of(tournament: Tournament, entries: list[Entry]) -> Book:
    return Book(entries, _results(tournament), _people(tournament))


def export(tournament: Tournament) -> dict[str, Any] | None:
    """The chain with its seeds, or None before the draw, which the seeds would reveal."""
    whole = journal.export(tournament.chain)
    kinds = [entry["kind"] for entry in whole["entries"] if entry["kind"] in ("set_up", "drawn")]
    return whole if kinds[-1] == "drawn" or tournament.closed else None


def _results(tournament: Tournament) -> dict[str, Result]:
    return {
        row.id: Result(in_ms(row.started_at), in_ms(row.ended_at), row.winner, row.ended)
        for row in Match.objects.filter(booking__tournament=tournament)
    }


def _people(tournament: Tournament) -> dict[int, Data]:
    """Not their seeds: the draw follows from those that the chain recorded."""
    return {
        each.number: {
            "name": each.contestant.name,
            "on_air": each.contestant.on_air,
            "contestant_id": each.contestant_id,
            "photo_url": each.contestant.photo_url,
        }
        for each in tournament.enrolments.select_related("contestant")
    }


def in_ms(moment: datetime | None) -> int | None:
    return None if moment is None else to_ms(moment)
