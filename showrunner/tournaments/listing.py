"""Keeps a tournament's rows in the results in step with its chain."""

from games.seats import Pair
from showrunner.engine.clock import to_datetime
from showrunner.lib.i18n import say
from showrunner.models import Match
from showrunner.tournaments.knockout.book import Book
from showrunner.tournaments.knockout.bracket import Tie
from showrunner.tournaments.models import Booking, Tournament


def contestants_of(tie: Tie) -> Pair[int | None]:
    assert tie.pair
    return Pair(tie.pair.red.contestant_id, tie.pair.blue.contestant_id)


def book_match(tournament: Tournament, tie: Tie, match_id: str, *, own_phones: bool) -> None:
    Booking.objects.create(
        match_id=match_id,
        tournament=tournament,
        title=say(tie.title),
        tie=tie.key,
        number=tie.number,
        own_phones=own_phones,
    )


def follow_ruling(tournament: Tournament, book: Book, key: str) -> None:
    """Put the tie's new ruling on the pair's latest match, or on a row of its own."""
    tie = book.bracket.tie(key)
    assert tie.attempt
    assert tie.pair
    id_ = tie.attempt.result_id
    ruling = {"ruling": tie.state, "ruled_winner": tie.attempt.winner or "", "sealed": True}
    if Match.objects.filter(id=id_).update(**ruling):
        return
    game, now = book.game(tie.round), to_datetime(book.entries[-1].at_ms)
    assert game
    Match.objects.create(
        id=id_,
        game=game.name,
        purpose="practice" if tournament.is_dry_run else "match",
        created_at=now,
        ended_at=now,
        ended="walkover",
        **{seat: entrant.label for seat, entrant in tie.pair.items()},
        **{f"{seat}_contestant_id": each for seat, each in contestants_of(tie).items()},
        **ruling,
    )
    book_match(tournament, tie, id_, own_phones=False)
