"""Calling a tie, which sets its match up on a stage. The console's Next match does this."""

from collections.abc import Sequence
from typing import Any

from django.utils import translation

from games.contract import Data
from games.options import Clock
from games.refusals import Illegal
from games.seats import SEATS, Seat
from games.words import _
from showrunner import stages
from showrunner.engine.clock import to_datetime
from showrunner.engine.fields import read_token
from showrunner.engine.length import match_ms
from showrunner.engine.setup import FACE_OFF, Setup, read_setup
from showrunner.lib.i18n import say
from showrunner.models import Access, Match
from showrunner.stages import pairing
from showrunner.stages.change import SYSTEM, Change
from showrunner.stages.slates import needs_tournament
from showrunner.tournaments import listing
from showrunner.tournaments.editing import Edit, editing
from showrunner.tournaments.knockout.bracket import Tie
from showrunner.tournaments.models import Booking, Posting

DRY_RUN_RESULT_SECONDS = 0.2
"""Every other clock is off, so that no bot is timed out on a busy laptop."""


def posting_of(stage_id: str, **among: Any) -> Posting:
    posting = Posting.objects.select_related("tournament").filter(stage=stage_id, **among).first()
    if posting is None:
        raise Illegal(_("This stage is not part of a tournament."))
    return posting


def next_match(
    stage_id: str,
    caller: stages.Caller,
    key: str | None = None,
    id_: Any = None,
    stamp: str | None = None,
) -> None:
    """Call the tie with this `key`, or the next in order. A repeated `id_` does nothing."""
    id_ = read_token(id_, "id")
    with editing(posting_of(stage_id).tournament_id, caller) as edit:
        sender = {"id": id_, "by": caller.by, "stage": stage_id}.items()
        if not (id_ and any(sender <= each.items() for each in edit.book.calls)):
            call(edit, stage_id, key, id_, stamp)


def call(
    edit: Edit,
    stage_id: str,
    key: str | None = None,
    id_: str | None = None,
    stamp: str | None = None,
) -> None:
    # Read under the lock: the stage may just have been removed from the tournament.
    posting = posting_of(stage_id, tournament=edit.tournament)
    own_phones = posting.own_phones and not edit.tournament.is_dry_run

    with stages.changing(stage_id) as change, translation.override(change.stage.language):
        tie = _choose(edit, stage_id, key, stamp)
        setup = _setup(edit, tie, own_phones, change.stage.audience_open)
        is_replay = tie.attempt is not None and tie.attempt.match_id == change.stage.match_id
        if not (is_replay and own_phones):
            vacate(change)
        match = change.begin(setup, edit.caller.by, contestants=listing.contestants_of(tie))
        change.stage.replay = None
        if not (edit.tournament.is_dry_run and needs_tournament(change.stage.slate)):
            change.stage.slate = ""
        if edit.tournament.is_dry_run:
            change.do(stages.Caller("host", by="bot"), "start")
        if own_phones:
            _seat_guests(change, edit, SEATS)
        if own_phones:
            for role in ("table",) if setup.is_face_off else SEATS:
                pairing.invite(change, role)
        listing.book_match(edit.tournament, tie, match.id, own_phones=own_phones)

    edit.record_of(
        tie,
        "called",
        match=match.id,
        stage=stage_id,
        stage_name=change.stage.name,
        game=setup.game.name,
        length_ms=match_ms(setup.game, setup.options),
        id=id_,
    )


def vacate(change: Change) -> None:
    """Sign out the phones that played the stage's finished match, unless that is already done."""
    booking = Booking.objects.unvacated().filter(match_id=change.stage.match_id)
    if booking.update(vacated_at=to_datetime(change.now)):
        pairing.vacate(change)
        change.note(SYSTEM, "vacated", {})


def reseat(edit: Edit, stage_id: str) -> None:
    """Guests go back to a match that a void has reopened after their phones had left it."""
    vacated = Booking.objects.filter(tournament=edit.tournament).exclude(vacated_at=None)
    with stages.changing(stage_id) as change:
        if change.has_unfinished_match and vacated.filter(match=change.stage.match_id).exists():
            taken = Access.objects.filter(stage=stage_id).exclude(device="")
            _seat_guests(change, edit, [s for s in SEATS if not taken.filter(role=s).exists()])


def _seat_guests(change: Change, edit: Edit, seats: Sequence[Seat]) -> None:
    with_guests = edit.tournament.enrolments.filter(guest__stage=change.stage)
    guests = {each.contestant_id: each.guest for each in with_guests.select_related("guest")}
    if guests and change.match and not change.match.setup.is_face_off:
        listed = Match.objects.get(id=change.match.id)
        for seat in seats:
            if guest := guests.get(getattr(listed, f"{seat}_contestant_id")):
                pairing.seat_guest(change, seat, guest)


def _choose(edit: Edit, stage_id: str, key: str | None, stamp: str | None) -> Tie:
    bracket = edit.book.bracket
    if key is None:
        if bracket.is_over:
            raise Illegal(_("The tournament is over."))
        if not (queue := bracket.queue(stage_id)):
            raise Illegal(_("The next match waits for a result from another stage."))
        key = queue[0].key
    tie = edit.tie(key, stamp)
    if not tie.is_ready:
        raise Illegal(_("%(tie)s is not waiting for a stage.", tie=tie.title))
    return edit.book.as_next(tie)


def _setup(edit: Edit, tie: Tie, own_phones: bool, has_guests: bool) -> Setup:
    plan, game = edit.book.plan(tie.round), edit.book.game(tie.round)
    assert game
    assert tie.pair
    options = plan.match_options(game)
    seats: dict[str, Data] = {seat: {"name": each.label} for seat, each in tie.pair.items()}
    if is_dry_run := edit.tournament.is_dry_run:
        seats = {seat: {**each, "bot": "easy"} for seat, each in seats.items()}
        brisk = {game.terms.result_clock: DRY_RUN_RESULT_SECONDS}
        clocks = {o.name: brisk.get(o.name) for o in game.options if isinstance(o, Clock)}
        options |= {**clocks, "host_paced": False, "bot_seconds": 0}
        options.pop(FACE_OFF.name, None)  # bots cannot share a device
    billing = {
        "title": say(tie.title),
        "house_rules": [o.name for o in plan.house_rules(game) if o.name in options],
        "tournament": edit.tournament.id,
        "tie": tie.key,
        "number": tie.number,
        "rests_on": dict(tie.rests_on()),
        "own_phones": own_phones,
    }
    body = {"game": game.name, **seats, "options": options, "practice": is_dry_run}
    return read_setup(body, billing, has_guests=has_guests and not is_dry_run)
