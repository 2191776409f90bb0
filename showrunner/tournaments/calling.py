"""Next match: putting the next pair on a stage."""

from typing import Any

from django.utils import translation

from games.contract import Data
from games.options import Clock
from games.refusals import Illegal
from games.words import _
from showrunner import live
from showrunner.engine import commands
from showrunner.engine.clock import to_datetime
from showrunner.engine.fields import read_token
from showrunner.engine.match import Command
from showrunner.engine.setup import Setup, read_setup
from showrunner.live import pairing
from showrunner.live.change import Change
from showrunner.speech import say
from showrunner.tournaments.desk import Desk, changing
from showrunner.tournaments.knockout.bracket import Tie
from showrunner.tournaments.models import Booking, Posting

SLATES = ("bracket", "up_next", "champion")
DRY_RUN_CLOCKS = {"result_seconds": 0.2}
"""Any other clock is off, so that a busy laptop times no bot out."""


def posting_of(stage_id: str) -> Posting:
    posting = Posting.objects.select_related("tournament").filter(stage_id=stage_id).first()
    if posting is None:
        raise Illegal(_("This stage is not part of a tournament."))
    return posting


def next_match(
    stage_id: str,
    caller: live.Caller,
    key: str | None = None,
    id_: Any = None,
    stamp: str | None = None,
) -> None:
    """Call the tie with this `key`, or the next in order. A repeated `id_` does nothing."""
    id_ = read_token(id_, "id")
    with changing(posting_of(stage_id).tournament_id, caller) as desk:
        sender = {"id": id_, "by": caller.by, "stage": stage_id}.items()
        if not (id_ and any(sender <= each.items() for each in desk.book.calls)):
            call(desk, stage_id, key, id_, stamp)


def call(
    desk: Desk,
    stage_id: str,
    key: str | None = None,
    id_: str | None = None,
    stamp: str | None = None,
) -> None:
    # Read under the lock: the stage may have been taken off in the meantime.
    posting = desk.tournament.postings.filter(stage_id=stage_id).first()
    if posting is None:
        raise Illegal(_("This stage is not part of a tournament."))
    own_phones = posting.own_phones and not desk.tournament.is_dry_run

    with live.changing(stage_id) as change, translation.override(change.stage.language):
        tie = _choose(desk, stage_id, key, stamp)
        setup = _setup(desk, tie, own_phones)
        is_replay = tie.attempt is not None and tie.attempt.match_id == change.stage.match_id
        if not (is_replay and own_phones):
            vacate(change)
        match = change.begin(setup, desk.caller.by)
        change.stage.replay = None
        if not (desk.tournament.is_dry_run and change.stage.slate in SLATES):
            change.stage.slate = ""
        if desk.tournament.is_dry_run:
            change.carry_out(commands.checked(Command("start", "host", by="bot")))
        for role in ("red", "blue") if own_phones else ():
            pairing.invite(change, role)
        title = say(tie.title)

    Booking.objects.create(
        match_id=match.id, tournament=desk.tournament, title=title, own_phones=own_phones
    )
    desk.record_of(
        tie,
        "called",
        match=match.id,
        stage=stage_id,
        stage_name=change.stage.name,
        game=setup.game.name,
        length_ms=desk.book.plan(tie.round).length_ms(setup.game),
        id=id_,
    )


def vacate(change: Change) -> None:
    """Sign out the phones that played the stage's finished match, if that is still to do."""
    if (
        Booking.objects.unvacated()
        .filter(match_id=change.stage.match_id)
        .update(vacated_at=to_datetime(change.now))
    ):
        pairing.vacate(change)
        change.note(live.Caller("system"), "vacated", {})


def _choose(desk: Desk, stage_id: str, key: str | None, stamp: str | None) -> Tie:
    bracket = desk.book.bracket
    if key is None:
        key = next((tie.key for tie in bracket.queue(stage_id)), None)
    if key is None and bracket.is_over:
        raise Illegal(_("The tournament is over."))
    if key is None:
        raise Illegal(_("The next match waits for a result from another stage."))
    tie = desk.tie(key, stamp)
    if not tie.is_ready:
        raise Illegal(_("%(tie)s is not waiting for a stage.", tie=tie.title))
    return tie


def _setup(desk: Desk, tie: Tie, own_phones: bool) -> Setup:
    plan, game = desk.book.plan(tie.round), desk.book.game(tie.round)
    assert game
    assert tie.pair
    options = plan.match_options(game)
    seats: dict[str, Data] = {seat: {"name": each.label} for seat, each in tie.pair.items()}
    if is_dry_run := desk.tournament.is_dry_run:
        seats = {seat: {**each, "bot": "easy"} for seat, each in seats.items()}
        clocks = {o.name: DRY_RUN_CLOCKS.get(o.name) for o in game.options if isinstance(o, Clock)}
        options |= {**clocks, "host_paced": False, "bot_seconds": 0}
    billing = {
        "title": say(tie.title),
        "house_rules": [option.name for option in plan.house_rules(game)],
        "tournament": desk.tournament.id,
        "tie": tie.key,
        "rests_on": dict(tie.rests_on()),
        "own_phones": own_phones,
    }
    body = {"game": game.name, **seats, "options": options, "practice": is_dry_run}
    return read_setup(body, billing)
