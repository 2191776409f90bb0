"""What the host decides in place of the cards: no-shows, latecomers, voids and corrections."""

from games.refusals import Illegal
from games.seats import Seat, other
from games.words import _
from showrunner import live
from showrunner.engine.fields import read_name
from showrunner.tournaments.desk import Desk, changing
from showrunner.tournaments.knockout.bracket import Tie
from showrunner.tournaments.models import Contestant


def walkover(
    tournament_id: str,
    caller: live.Caller,
    key: str,
    absent: int | None,
    reason: str = "",
    stamp: str | None = None,
) -> None:
    """`absent` is the number of the entrant who did not come, or None if neither did."""
    with changing(tournament_id, caller) as desk:
        tie = desk.tie(key, stamp)
        if tie.state == "playing":
            raise Illegal(_("That match has begun. Declare a forfeit on its console."))
        if not tie.is_ready and tie.state != "lobby":
            raise Illegal(_("Only a match that is next to be played can be a walkover."))
        if tie.attempt and tie.attempt.stage_id and tie.state == "lobby":
            desk.withdraw(tie.attempt.stage_id, _("It is a walkover."))
        winner = None if absent is None else other(tie.seat_of(absent))
        desk.record_of(tie, "walkover", reason, winner=winner, match=None)
        desk.show_bracket(tie)


def void(
    tournament_id: str, caller: live.Caller, key: str, reason: str = "", stamp: str | None = None
) -> None:
    """The whole match is played again."""
    with changing(tournament_id, caller) as desk:
        tie = desk.tie(key, stamp)
        if tie.state not in ("played", "corrected", "walkover", "drawn"):
            raise Illegal(_("That match has no result to void."))
        _overrule(desk, tie, "voided", None, reason)


def correct(
    tournament_id: str,
    caller: live.Caller,
    key: str,
    winner: int,
    reason: str = "",
    stamp: str | None = None,
) -> None:
    with changing(tournament_id, caller) as desk:
        tie = desk.tie(key, stamp)
        if tie.state not in ("played", "corrected"):
            raise Illegal(_("That match has no winner to correct."))
        seat = tie.seat_of(winner)
        if tie.sides[seat] == tie.winner:
            raise Illegal(_("That is already the winner."))
        _overrule(desk, tie, "corrected", seat, reason)


def admit(
    tournament_id: str,
    caller: live.Caller,
    key: str,
    name: str,
    reason: str = "",
    stamp: str | None = None,
) -> None:
    """A latecomer takes a first-round bye, and joins the roster if they are not on it."""
    name = read_name(name)
    with changing(tournament_id, caller) as desk:
        tie, book = desk.tie(key, stamp), desk.book
        if tie.feeders or tie.state != "bye":
            raise Illegal(_("A latecomer can only take a bye in the first round."))
        namesakes = list(Contestant.objects.filter(name=name))
        unentered = namesakes[sum(entrant.name == name for entrant in book.entrants) :]
        contestant = unentered[0] if unentered else Contestant.objects.create(name=name)
        # A bye is always the lower slot of its tie.
        slot = 2 * book.bracket.ties.index(tie) + 1
        desk.record("latecomer", reason, tie=key, slot=slot, entrant=contestant.as_entrant())


def _overrule(desk: Desk, tie: Tie, kind: str, winner: Seat | None, reason: str) -> None:
    assert tie.attempt
    desk.record_of(tie, kind, reason, winner=winner, match=tie.attempt.match_id)
    desk.show_bracket(tie)
