"""What the heats do by themselves, after each edit and about once a second during a round.

What is due is read from the database, so a crash loses nothing and a repeat is harmless.
"""

from contextlib import suppress

from django.db.models import Sum
from django.db.models.functions import Coalesce

from games.refusals import Illegal
from games.seats import SEATS, Seat
from games.words import _
from showrunner import stages
from showrunner.audience import scores
from showrunner.audience.models import Guest
from showrunner.heats import absences, entrants, loading, rulings
from showrunner.heats.editing import Edit, editing, lock_stages, redraw
from showrunner.heats.models import Heats
from showrunner.heats.survey import Survey
from showrunner.heats.swiss.book import Table
from showrunner.lib import arrivals, db, sql, world
from showrunner.lib.i18n import say, speaking
from showrunner.stages import contestants, pairing
from showrunner.stages.change import SYSTEM

_VERSIONS = Coalesce(Sum("stage__tables__version"), 0)
_open = sql.Prepared(
    Heats.objects.filter(closed=False)
    .annotate(tables=_VERSIONS)
    .values_list("stage_id", "upkept", "stage__guests_version", "tables")
)


def stages_due() -> list[str]:
    return [stage_id for stage_id, upkept, guests, tables in _open() if upkept != guests + tables]


def run(stage_id: str) -> None:
    """An edit holds up every tap while it reads the round again, so one is made only if needed."""
    # The heats may have been closed just now, or their record may be damaged.
    with suppress(Illegal):
        arrivals.give_way()
        stage = stages.look(stage_id).stage  # first, so that any later edit is noticed
        heats = loading.require(stage_id)
        survey = Survey(heats, stage, loading.read(heats), world.now())
        arrivals.give_way()
        if _needs_an_edit(survey):
            with editing(stage_id, SYSTEM) as edit:
                catch_up(edit)
        elif survey.wall != heats.wall or survey.misseated:
            arrivals.give_way()
            _keep_up(survey)


def catch_up(edit: Edit) -> None:
    entrants.follow_guests(edit)
    survey = _survey(edit)
    for table in survey.misnamed:
        with stages.changing(table.stage_id) as change:
            contestants.catch_up(change, edit.host)
    for table, gone in survey.deserted:
        _end_deserted(edit, table, gone)
    if survey.deserted:
        survey = _survey(edit)
    _seat_and_release(survey.misseated)
    if survey.is_time_to_cut:
        _cut(survey)
    heats, upkept = edit.heats, None
    if _is_all_done(survey):
        found = Heats.objects.filter(id=heats.id).annotate(tables=_VERSIONS)
        upkept = sum(found.values_list("stage__guests_version", "tables").get())
    if (survey.wall, upkept) != (heats.wall, heats.upkept):
        heats.wall, heats.upkept, edit.is_changed = survey.wall, upkept, True
        heats.save(update_fields=["wall", "upkept"])


def _survey(edit: Edit) -> Survey:
    return Survey(edit.heats, stages.look(edit.stage.id).stage, edit.book, world.now())


def _is_all_done(survey: Survey) -> bool:
    return all(map(survey.is_done, survey.book.tables))


def _needs_an_edit(survey: Survey) -> bool:
    with speaking(survey.stage.language):
        is_behind = entrants.are_behind(survey.heats, survey.stage, survey.book)
    is_resting_or_waking = _is_all_done(survey) or survey.heats.upkept is not None
    is_due = survey.deserted or survey.misnamed or survey.is_time_to_cut
    return bool(is_behind or is_resting_or_waking or is_due)


def _keep_up(survey: Survey) -> None:
    """The seats and the wall, unless the heats or their guests have changed since the survey."""
    was, wall, seats = survey.stage, survey.wall, survey.misseated
    with db.writing():
        heats, stage = loading.require(was.id, lock=True), lock_stages(was.id)
        if (stage.heats_version, stage.guests_version) == (was.heats_version, was.guests_version):
            _seat_and_release(seats)
            heats.wall = wall
            heats.save(update_fields=["wall"])
            redraw(was.id)


def _end_deserted(edit: Edit, table: Table, gone: tuple[Seat, ...]) -> None:
    reason = say(_("Time ran out on %(n)s moves in a row.", n=absences.MISSED_MOVES))
    if gone == SEATS:
        rulings.abandon(edit, table, reason)
    else:
        rulings.forfeit(edit, table, gone[0], reason)
    # They would only forfeit again. A program has no screen on which to say that it is back.
    phones = {guest.id for guest in scores.guests(edit.stage) if guest.device}
    for entrant in (edit.book.entrants[table.pair[seat]] for seat in gone):
        if entrant.guest_id in phones and entrant.state == "playing":
            entrants.set_state(edit, entrant.number, "sit_out")


def _seat_and_release(seats: list[tuple[str, str, str | None]]) -> None:
    for stage_id, role, guest_id in seats:
        with stages.changing(stage_id) as change:
            if guest_id:
                pairing.seat_guest(change, role, Guest.objects.get(id=guest_id))
            else:
                pairing.sign_out(change, role)


def _cut(survey: Survey) -> None:
    playing = survey.in_play
    with stages.changing(survey.stage.id) as change:
        if not change.has_unfinished_match:
            change.feature(stages.look(playing.stage_id) if playing else None)
        if not playing and change.stage.slate in ("", "winner"):
            change.stage.slate, change.stage.slate_page = "standings", 1
        elif not survey.stage.featured and change.stage.slate == "standings":
            change.stage.slate = ""  # a void has reopened the round
