"""Running a tournament: its set-up, rounds, stages, draw, dry run and close."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import groupby

from games.refusals import Illegal, Malformed, Stale
from games.words import _
from showrunner import journal, stages
from showrunner.engine.clock import to_datetime
from showrunner.engine.fields import read_name
from showrunner.lib import db, world
from showrunner.models import Contestant, Match, Stage
from showrunner.stages.slates import needs_tournament
from showrunner.tournaments.calling import posting_of
from showrunner.tournaments.editing import Edit, editing
from showrunner.tournaments.knockout import draw
from showrunner.tournaments.knockout.bracket import FEWEST, MOST, fields
from showrunner.tournaments.knockout.plans import SEMI_FINALS, Plan
from showrunner.tournaments.models import Enrolment, Posting, Tournament


@dataclass(frozen=True)
class Lineup:
    name: str
    contestants: Sequence[Contestant]
    seeded: bool = False
    third_place: bool = False
    by_places: bool = False
    """For a finale: the contestants come best first, and that is their seed."""


def create(
    caller: stages.Caller, lineup: Lineup, plan: Plan, *, paced_from: int = SEMI_FINALS
) -> Tournament:
    """A host-paced `plan` is so only from the round of `paced_from` entrants."""
    with db.writing():
        made = Tournament.objects.create(id=world.plain_id(8), created_at=to_datetime(world.now()))
        with editing(made.id, caller) as edit:
            _set_up(edit, lineup, "")
            plans = {field: plan.for_round(field, paced_from) for field in edit.book.fields}
            _record_plans(edit, plans, paced_from=paced_from)
    return edit.tournament


def set_up_again(edit: Edit, lineup: Lineup, reason: str) -> None:
    """New entrants and a new sealed draw. The rounds keep their plans, counting from the final."""
    _refuse_if_begun(edit)
    had = edit.book.fields
    if edit.book.is_by_places:
        places = {id_: place for place, id_ in enumerate(edit.book.contestant_ids)}
        best_first = sorted(lineup.contestants, key=lambda each: places.get(each.id, MOST))
        lineup = replace(lineup, contestants=best_first, by_places=True)
    _set_up(edit, lineup, reason)
    first, paced_from = edit.book.plan(had[0]), edit.book.paced_from
    for field in sorted(set(edit.book.fields) - set(had)):
        # An early round that is host-paced is so by the host's own choice.
        plan = first if had[0] > paced_from else first.for_round(field, paced_from)
        _record_plans(edit, {field: plan})


def plan_round(
    edit: Edit, field: int, plan: Plan, reason: str = "", *, and_later: bool = False
) -> None:
    """The plan applies to the round's matches that have not been called yet.

    Later rounds keep their own pace, unless this round's is changed.
    """
    if field not in edit.book.fields:
        raise Malformed(_("This tournament has no such round."))
    plans = dict.fromkeys(fields(field) if and_later else [field], plan)
    if plan.host_paced == edit.book.plan(field).host_paced:
        plans = {n: replace(plan, host_paced=edit.book.plan(n).host_paced) for n in plans}
    _record_plans(edit, plans, reason)
    if edit.tournament.is_dry_run:
        _require_bots(edit)


def post(edit: Edit, stage_id: str, *, own_phones: bool = False) -> None:
    with stages.changing(stage_id) as change:
        stage = change.stage
        if stage.closed or stage.for_guest:
            raise Illegal(_("This stage is closed."))
        others = Tournament.objects.exclude(id=edit.tournament.id)
        if rival := others.filter(postings__stage=stage).first():
            raise Illegal(
                _(
                    "%(stage)s is in use by %(tournament)s. Take it off there first.",
                    stage=stage.name,
                    tournament=rival.name,
                )
            )
        defaults = {"tournament": edit.tournament, "own_phones": own_phones}
        Posting.objects.update_or_create(defaults, stage_id=stage_id)
        edit.record("posted", stage=stage_id, name=stage.name, own_phones=own_phones)


def use_phones(edit: Edit, stage_id: str, *, own_phones: bool) -> None:
    """Unlike `post`, refuses a stage that is no longer in the tournament."""
    posting = posting_of(stage_id, tournament=edit.tournament)
    posting.own_phones = own_phones
    posting.save()
    edit.record("posted", stage=stage_id, name=posting.stage.name, own_phones=own_phones)


def release(edit: Edit, stage_id: str) -> None:
    for posting in edit.tournament.postings.filter(stage_id=stage_id).select_related("stage"):
        if edit.book.bracket.on(stage_id):
            raise Illegal(_("A match is still on this stage. Finish or abandon it first."))
        edit.record("released", stage=stage_id, name=posting.stage.name)
        _clear_slate(stage_id)
        posting.delete()


def make_draw(edit: Edit, commitment: str | None = None) -> None:
    """With a `commitment`, refuses if the sealed draw has been replaced since."""
    if edit.book.is_drawn:
        raise Illegal(_("The draw has already been made."))
    if commitment not in (None, edit.book.shuffles[0].data["commitment"]):
        raise Stale(_("The entrants have just changed, so the draw was not made."))
    _entries, seeds = journal.read(edit.tournament.chain)
    edit.record("drawn", **draw.make(edit.book, seeds))


def begin_dry_run(edit: Edit) -> None:
    """From here on `upkeep` calls and starts each match, and bots play it."""
    if not edit.book.is_drawn:
        raise Illegal(_("Make the draw first."))
    if not edit.tournament.postings.filter(stage__closed=False).exists():
        raise Illegal(_("Give the tournament a stage first."))
    _refuse_if_begun(edit)
    _require_bots(edit)
    edit.record("dry_run")
    _update(edit, is_dry_run=True)


def reset(edit: Edit, reason: str = "") -> None:
    """Back to just after the draw. No roster, branding or paired device is touched."""
    if not edit.tournament.is_dry_run:
        raise Illegal(_("Only a dry run can be reset."))
    _clear_stages(edit)
    latecomers = edit.book.dry_run_latecomers
    edit.tournament.enrolments.filter(number__in=[each.number for each in latecomers]).delete()
    edit.record("reset", reason, withdrawn=[each.name for each in latecomers])
    _update(edit, is_dry_run=False)


def close(edit: Edit) -> None:
    if edit.tournament.is_dry_run:
        reset(edit)
    for tie in edit.book.bracket.ties:
        if tie.state == "playing":
            raise Illegal(_("%(tie)s is being played. Finish or abandon it first.", tie=tie.title))
    _clear_stages(edit)
    edit.record("closed")
    edit.tournament.postings.all().delete()
    _update(edit, closed=True)


def _set_up(edit: Edit, lineup: Lineup, reason: str) -> None:
    if not FEWEST <= len(lineup.contestants) <= MOST:
        raise Malformed(_("A tournament takes from 2 to 128 entrants."))
    _update(edit, name=read_name(lineup.name))
    _seal_matches(edit)
    guests = dict(edit.tournament.enrolments.values_list("contestant", "guest"))
    edit.tournament.enrolments.all().delete()
    Enrolment.objects.bulk_create(
        Enrolment(
            tournament=edit.tournament, number=number, contestant=each, guest_id=guests.get(each.id)
        )
        for number, each in enumerate(lineup.contestants)
    )
    entrants = [each.as_entrant() for each in lineup.contestants]
    if lineup.by_places:
        entrants = [each | {"seed": place} for place, each in enumerate(entrants, 1)]
    edit.record(
        "set_up",
        reason,
        name=edit.tournament.name,
        entrants=entrants,
        seeded=lineup.seeded,
        third_place=lineup.third_place,
        by_places=lineup.by_places,
    )
    edit.append(draw.commit(len(lineup.contestants), world.seed))


def _record_plans(edit: Edit, plans: Mapping[int, Plan], reason: str = "", **more: int) -> None:
    for plan, rounds in groupby(plans, plans.__getitem__):
        edit.record("planned", reason, rounds=list(rounds), plan=vars(plan), **more)


def _refuse_if_begun(edit: Edit) -> None:
    if edit.tournament.is_dry_run:
        raise Illegal(_("A dry run is on. Reset it first."))
    if edit.book.has_begun:
        raise Illegal(_("The tournament has begun, so it is too late for that."))


def _require_bots(edit: Edit) -> None:
    for game in map(edit.book.game, edit.book.fields):
        if game and game.bot is None:
            raise Illegal(_("%(game)s has no bots, so a dry run cannot play it.", game=game.title))


def _clear_stages(edit: Edit) -> None:
    for attempt in edit.book.attempts.values():
        if attempt.stage_id and attempt.state in ("lobby", "playing"):
            edit.withdraw(attempt.stage_id, _("The tournament has no more need of this match."))
    _seal_matches(edit)
    for stage_id in edit.tournament.postings.values_list("stage_id", flat=True):
        _clear_slate(stage_id)
    for stage in Stage.objects.filter(match__booking__tournament=edit.tournament).order_by("id"):
        with stages.changing(stage.id) as change:
            change.clear()


def _seal_matches(edit: Edit) -> None:
    Match.objects.filter(booking__tournament=edit.tournament).update(sealed=True)


def _clear_slate(stage_id: str) -> None:
    """Take the tournament's slate or its last result off the overlay."""
    with stages.changing(stage_id) as change:
        is_billed = change.match is not None and change.match.setup.billing is not None
        if change.has_unfinished_match:
            if needs_tournament(change.stage.slate):
                change.stage.slate = ""
        elif is_billed or needs_tournament(change.stage.slate):
            change.stage.slate = "standby"


def _update(edit: Edit, **fields: object) -> None:
    for name, value in fields.items():
        setattr(edit.tournament, name, value)
    edit.tournament.save()
