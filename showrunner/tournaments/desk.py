"""Reading a tournament, and one change to it: lock it, decide, append, put its stages right."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from datetime import datetime
from typing import Any

from django.db.models import Q, QuerySet
from django.utils import translation

from games.refusals import Illegal, Stale, Unknown
from games.seats import Pair
from games.words import Words, _
from showrunner import db, journal, live, world
from showrunner.engine import commands
from showrunner.engine.chain import Event, Head
from showrunner.engine.clock import to_ms
from showrunner.engine.fields import LONGEST_REASON, read_text
from showrunner.engine.match import Command
from showrunner.engine.replay import Diverged
from showrunner.models import Match, Stage
from showrunner.speech import say
from showrunner.tournaments.knockout.book import Book, Result
from showrunner.tournaments.knockout.bracket import Tie
from showrunner.tournaments.knockout.sheets import sheets
from showrunner.tournaments.models import Booking, Posting, Tournament


def find(tournament_id: str, among: QuerySet[Tournament] | None = None) -> Tournament:
    found = (Tournament.objects.all() if among is None else among).filter(id=tournament_id).first()
    if found is None:
        raise Unknown(_("There is no such tournament."))
    return found


def read(tournament: Tournament) -> Book:
    """Two queries. The chain is read first, so every match that it names is among the results."""
    entries, _seeds = journal.read(tournament.chain)
    try:
        return Book(entries, _results(tournament))
    except Diverged as diverged:
        raise journal.Damaged(tournament.chain, diverged.seq) from None


def export(tournament: Tournament) -> dict[str, Any] | None:
    """The chain with its seeds, or None while they would give the draw away."""
    whole = journal.export(tournament.chain)
    kinds = [entry["kind"] for entry in whole["entries"] if entry["kind"] in ("set_up", "drawn")]
    return whole if kinds[-1] == "drawn" or tournament.closed else None


class Desk:
    def __init__(self, tournament: Tournament, caller: live.Caller) -> None:
        self.tournament, self.caller = tournament, caller
        self.book = read(tournament)

    def tie(self, key: str, stamp: str | None = None) -> Tie:
        """With a `stamp`, only if it is still as the host saw it."""
        if not self.book.is_drawn:
            raise Illegal(_("Make the draw first."))
        tie = self.book.bracket.tie(key)
        if stamp not in (None, tie.stamp):
            raise Stale(_("%(tie)s has just changed, so nothing was done.", tie=tie.title))
        return tie

    def record(self, kind: str, reason: str = "", **data: Any) -> None:
        """Append what the caller did, unless it would change who meets in a match that began."""
        before = self.book.bracket if self.book.is_drawn else None
        signed = {"by": self.caller.by, "reason": read_text(reason, "reason", LONGEST_REASON)}
        self.append([Event(self.caller.role, kind, {**data, **signed})])
        for tie in before.ties if before and "tie" in data else ():
            if tie.has_begun and _numbers(tie) != _numbers(self.book.bracket.tie(tie.key)):
                raise Illegal(
                    _(
                        "%(tie)s has begun, and rests on this. Abandon or void that match first.",
                        tie=tie.title,
                    )
                )

    def append(self, events: Iterable[Event]) -> None:
        entries = self.book.entries
        head = Head(entries[-1].seq, entries[-1].hash) if entries else Head()
        added = journal.append(self.tournament.chain, head, events, world.now())
        self.book = Book([*entries, *added], _results(self.tournament))

    def record_of(self, tie: Tie, kind: str, reason: str = "", **data: Any) -> None:
        """The same for a tie's new match or ruling. Its last match can no longer be reopened."""
        assert tie.pair
        if tie.attempt and tie.attempt.match_id:
            Match.objects.filter(id=tie.attempt.match_id).update(sealed=True)
        names = [entrant.label for entrant in tie.pair]
        self.record(kind, reason, tie=tie.key, pair=_numbers(tie), names=names, **data)

    def withdraw(self, stage_id: str, why: Words) -> None:
        """Abandon the match on a stage."""
        with live.changing(stage_id) as change, translation.override(change.stage.language):
            if change.has_unfinished_match:
                args = {"reason": say(why)}
                change.carry_out(commands.checked(Command("abandon", "host", args, self.caller.by)))
        self.book = Book(self.book.entries, _results(self.tournament))

    def show_bracket(self, tie: Tie) -> None:
        """In place of the tie's last match, whose ending a ruling has made untrue."""
        if tie.attempt and tie.attempt.stage_id:
            with live.changing(tie.attempt.stage_id) as change:
                stage = change.stage
                if stage.match_id == tie.attempt.match_id and stage.slate in ("", "winner"):
                    pages = sheets(self.book.bracket)
                    page = next(sheet for sheet in reversed(pages) if sheet.has(tie))
                    stage.slate, stage.slate_page = "bracket", page.number

    def withdraw_stale_lobbies(self) -> None:
        for attempt in self.book.stale_lobbies:
            assert attempt.stage_id
            self.withdraw(attempt.stage_id, _("The bracket changed before this match began."))


@contextmanager
def changing(tournament_id: str, caller: live.Caller) -> Iterator[Desk]:
    """A change that is stored for good on leaving the block, or not at all.

    Its stages are locked too, so no match can start, end or be reopened while it is decided.
    """
    with db.writing():
        tournament = find(tournament_id, Tournament.objects.select_for_update())
        if tournament.closed:
            raise Illegal(_("This tournament is closed."))
        stage_ids = list(_stages(tournament).select_for_update().values_list("id", flat=True))
        desk = Desk(tournament, caller)
        desk.withdraw_stale_lobbies()
        yield desk
        desk.withdraw_stale_lobbies()
        for stage_id in sorted({*stage_ids, *_stages(tournament).values_list("id", flat=True)}):
            with live.changing(stage_id) as change:
                change.touch()


def _stages(tournament: Tournament) -> QuerySet[Stage]:
    posted = Posting.objects.filter(tournament=tournament).values("stage")
    booked = Booking.objects.filter(tournament=tournament).values("match")
    return Stage.objects.filter(Q(id__in=posted) | Q(match__in=booked)).order_by("id")


def _results(tournament: Tournament) -> dict[str, Result]:
    return {
        row.id: Result(
            Pair(row.red, row.blue), _ms(row.started_at), _ms(row.ended_at), row.winner, row.ended
        )
        for row in Match.objects.filter(booking__tournament=tournament)
    }


def _numbers(tie: Tie) -> list[int] | None:
    return [entrant.number for entrant in tie.pair] if tie.pair else None


def _ms(moment: datetime | None) -> int | None:
    return None if moment is None else to_ms(moment)
