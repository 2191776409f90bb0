"""A tournament's course: its set-up, rounds, stages, draw, dry run and close."""

from collections.abc import Sequence
from dataclasses import dataclass

from games.refusals import Illegal, Malformed, Stale
from games.words import _
from showrunner import db, journal, live, world
from showrunner.engine.clock import to_datetime
from showrunner.engine.fields import read_name
from showrunner.models import Match
from showrunner.tournaments.calling import SLATES
from showrunner.tournaments.desk import Desk, changing
from showrunner.tournaments.knockout import draw
from showrunner.tournaments.knockout.bracket import FEWEST, MOST, fields
from showrunner.tournaments.knockout.plans import Plan
from showrunner.tournaments.models import Contestant, Posting, Tournament


@dataclass(frozen=True)
class Lineup:
    name: str
    contestants: Sequence[Contestant]
    seeded: bool = False
    third_place: bool = False


def create(caller: live.Caller, lineup: Lineup, plan: Plan) -> Tournament:
    with db.writing():
        made = Tournament.objects.create(id=world.plain_id(8), created_at=to_datetime(world.now()))
        with changing(made.id, caller) as desk:
            _set_up(desk, lineup, "")
            desk.record("planned", rounds=desk.book.fields, plan=vars(plan))
    return desk.tournament


def set_up_again(tournament_id: str, caller: live.Caller, lineup: Lineup, reason: str) -> None:
    """New entrants and a new sealed draw. The rounds keep their plans, counting from the final."""
    with changing(tournament_id, caller) as desk:
        _unless_begun(desk)
        had = desk.book.fields
        _set_up(desk, lineup, reason)
        for field in sorted(set(desk.book.fields) - set(had)):
            desk.record("planned", rounds=[field], plan=vars(desk.book.plan(had[0])))


def plan_round(
    tournament_id: str,
    caller: live.Caller,
    field: int,
    plan: Plan,
    reason: str = "",
    *,
    and_later: bool = False,
) -> None:
    """It holds for that round's matches from the next one called."""
    with changing(tournament_id, caller) as desk:
        if field not in desk.book.fields:
            raise Malformed(_("This tournament has no such round."))
        rounds = fields(field) if and_later else [field]
        desk.record("planned", reason, rounds=rounds, plan=vars(plan))


def post(
    tournament_id: str, caller: live.Caller, stage_id: str, *, own_phones: bool = False
) -> None:
    with changing(tournament_id, caller) as desk, live.changing(stage_id) as change:
        stage = change.stage
        if stage.closed or stage.for_guest:
            raise Illegal(_("This stage is closed."))
        rival = Tournament.objects.filter(postings__stage=stage).exclude(id=tournament_id).first()
        if rival:
            raise Illegal(
                _(
                    "%(stage)s is in use by %(tournament)s. Take it off there first.",
                    stage=stage.name,
                    tournament=rival.name,
                )
            )
        fields = {"tournament": desk.tournament, "own_phones": own_phones}
        Posting.objects.update_or_create(fields, stage_id=stage_id)
        desk.record("posted", stage=stage_id, name=stage.name, own_phones=own_phones)


def use_phones(tournament_id: str, caller: live.Caller, stage_id: str, *, own_phones: bool) -> None:
    """It never puts back a stage that was taken off."""
    with changing(tournament_id, caller) as desk:
        posting = desk.tournament.postings.filter(stage_id=stage_id).select_related("stage").first()
        if posting is None:
            raise Illegal(_("This stage is not part of a tournament."))
        posting.own_phones = own_phones
        posting.save()
        desk.record("posted", stage=stage_id, name=posting.stage.name, own_phones=own_phones)


def release(tournament_id: str, caller: live.Caller, stage_id: str) -> None:
    with changing(tournament_id, caller) as desk:
        for posting in desk.tournament.postings.filter(stage_id=stage_id).select_related("stage"):
            if desk.book.bracket.on(stage_id):
                raise Illegal(_("A match is still on this stage. Finish or abandon it first."))
            desk.record("released", stage=stage_id, name=posting.stage.name)
            _clear_slate(stage_id)
            posting.delete()


def make_draw(tournament_id: str, caller: live.Caller, commitment: str | None = None) -> None:
    """With a `commitment`, only if that is still the sealed draw."""
    with changing(tournament_id, caller) as desk:
        if desk.book.is_drawn:
            raise Illegal(_("The draw has already been made."))
        if commitment not in (None, desk.book.shuffles[0].data["commitment"]):
            raise Stale(_("The entrants have just changed, so the draw was not made."))
        _entries, seeds = journal.read(desk.tournament.chain)
        desk.record("drawn", **draw.make(desk.book, seeds))


def begin_dry_run(tournament_id: str, caller: live.Caller) -> None:
    """From here on the steward calls and starts each match, and bots play it."""
    with changing(tournament_id, caller) as desk:
        if not desk.book.is_drawn:
            raise Illegal(_("Make the draw first."))
        if not desk.tournament.postings.filter(stage__closed=False).exists():
            raise Illegal(_("Give the tournament a stage first."))
        _unless_begun(desk)
        desk.record("dry_run")
        _keep(desk, is_dry_run=True)


def reset(tournament_id: str, caller: live.Caller, reason: str = "") -> None:
    """Back to just after the draw. No roster, branding or paired device is touched."""
    with changing(tournament_id, caller) as desk:
        if not desk.tournament.is_dry_run:
            raise Illegal(_("Only a dry run can be reset."))
        _reset(desk, reason)


def close(tournament_id: str, caller: live.Caller, reason: str = "") -> None:
    with changing(tournament_id, caller) as desk:
        if desk.tournament.is_dry_run:
            _reset(desk, reason)
        for tie in desk.book.bracket.ties:
            if tie.state == "playing":
                raise Illegal(
                    _("%(tie)s is being played. Finish or abandon it first.", tie=tie.title)
                )
        _clear_stages(desk)
        desk.record("closed", reason)
        desk.tournament.postings.all().delete()
        _keep(desk, closed=True)


def _set_up(desk: Desk, lineup: Lineup, reason: str) -> None:
    if not FEWEST <= len(lineup.contestants) <= MOST:
        raise Malformed(_("A tournament takes from 2 to 128 entrants."))
    _keep(desk, name=read_name(lineup.name))
    _seal_matches(desk)
    desk.record(
        "set_up",
        reason,
        name=desk.tournament.name,
        entrants=[each.as_entrant() for each in lineup.contestants],
        seeded=lineup.seeded,
        third_place=lineup.third_place,
    )
    desk.append(draw.commit(len(lineup.contestants), world.seed))


def _unless_begun(desk: Desk) -> None:
    if desk.tournament.is_dry_run:
        raise Illegal(_("A dry run is on. Reset it first."))
    if desk.book.has_begun:
        raise Illegal(_("The tournament has begun, so it is too late for that."))


def _reset(desk: Desk, reason: str) -> None:
    _clear_stages(desk)
    desk.record("reset", reason)
    _keep(desk, is_dry_run=False)


def _clear_stages(desk: Desk) -> None:
    for attempt in desk.book.attempts.values():
        if attempt.stage_id and attempt.state in ("lobby", "playing"):
            desk.withdraw(attempt.stage_id, _("The tournament has no more need of this match."))
    _seal_matches(desk)
    for stage_id in desk.tournament.postings.values_list("stage_id", flat=True):
        _clear_slate(stage_id)


def _seal_matches(desk: Desk) -> None:
    Match.objects.filter(booking__tournament=desk.tournament).update(sealed=True)


def _clear_slate(stage_id: str) -> None:
    """The overlay stands by, in place of a bracket or a result that no longer holds."""
    with live.changing(stage_id) as change:
        is_billed = change.match is not None and change.match.setup.billing is not None
        if change.has_unfinished_match:
            if change.stage.slate in SLATES:
                change.stage.slate = ""
        elif is_billed or change.stage.slate in SLATES:
            change.stage.slate = "standby"


def _keep(desk: Desk, **fields: object) -> None:
    for name, value in fields.items():
        setattr(desk.tournament, name, value)
    desk.tournament.save()
