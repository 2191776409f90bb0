"""The host's rulings on a tie: no-shows, latecomers, voids and corrections."""

from typing import Any

from games.refusals import Illegal
from games.seats import Seat, other
from games.words import _
from showrunner.engine.fields import read_name
from showrunner.lib import names
from showrunner.models import Contestant, Match
from showrunner.roster import storing
from showrunner.stages import seating
from showrunner.tournaments import listing
from showrunner.tournaments.editing import Edit
from showrunner.tournaments.knockout.bracket import Tie


def walkover(edit: Edit, tie: Tie, absent: int | None, reason: str = "") -> None:
    """`absent` is the number of the entrant who did not come, or None if neither did."""
    if tie.state == "playing":
        raise Illegal(_("That match has begun. Declare a forfeit on its console."))
    if not tie.is_ready and tie.state != "lobby":
        raise Illegal(_("Only a match that is next to be played can be a walkover."))
    if tie.attempt and tie.attempt.stage_id and tie.state == "lobby":
        edit.withdraw(tie.attempt.stage_id, _("It is a walkover."))
    winner = None if absent is None else other(tie.seat_of(absent))
    # As when a match begins, so that no void on a console can change who was to play.
    Match.objects.filter(id__in=dict(tie.rests_on())).update(sealed=True)
    _rule(edit, tie, "walkover", reason, winner=winner, match=None)


def void(edit: Edit, tie: Tie, reason: str = "") -> None:
    """The whole match is played again."""
    if tie.state not in ("played", "corrected", "walkover", "drawn"):
        raise Illegal(_("That match has no result to void."))
    _overrule(edit, tie, "voided", None, reason)


def correct(edit: Edit, tie: Tie, winner: int, reason: str = "") -> None:
    if tie.state not in ("played", "corrected"):
        raise Illegal(_("That match has no winner to correct."))
    seat = tie.seat_of(winner)
    if tie.sides[seat] == tie.winner:
        raise Illegal(_("That is already the winner."))
    _overrule(edit, tie, "corrected", seat, reason)


def admit(edit: Edit, tie: Tie, name: str, reason: str = "") -> None:
    """A latecomer takes a first-round bye, and joins the roster if they are not on it."""
    name = read_name(name)
    if tie.feeders or tie.state != "bye":
        raise Illegal(_("A latecomer can only take a bye in the first round."))
    contestant = _latecomer(name, edit.book.contestant_ids)
    if not edit.tournament.is_dry_run:
        storing.put_on_roster(contestant)
    edit.tournament.enrolments.create(number=len(edit.book.entrants), contestant=contestant)
    # A bye is always the lower slot of its tie.
    slot = 2 * edit.book.bracket.ties.index(tie) + 1
    entrant = contestant.as_entrant()
    edit.record("latecomer", reason, tie=tie.key, number=None, slot=slot, entrant=entrant)


def _latecomer(name: str, entered: list[int]) -> Contestant:
    for group in seating.called(name):
        if waiting := [each for each in group if each.id not in entered]:
            if len({names.key(each.name) for each in waiting}) > 1:
                raise Illegal(_("More than one person is called that. Type the full name."))
            return waiting[0]
    return Contestant.objects.create(name=name, on_roster=False)


def _overrule(edit: Edit, tie: Tie, kind: str, winner: Seat | None, reason: str) -> None:
    assert tie.attempt
    _rule(edit, tie, kind, reason, winner=winner, match=tie.attempt.match_id)


def _rule(edit: Edit, tie: Tie, kind: str, reason: str, **data: Any) -> None:
    edit.record_of(tie, kind, reason, number=edit.book.called_as(tie), **data)
    listing.follow_ruling(edit.tournament, edit.book, tie.key)
    edit.show_bracket(tie)
