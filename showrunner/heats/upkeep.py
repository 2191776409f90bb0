"""What the heats do by themselves, after each edit and about once a second during a round.

What is due is read from the database, so a crash loses nothing and a repeat is harmless.
"""

from contextlib import suppress

from django.db.models import Q, Sum
from django.db.models.functions import Coalesce

from games.refusals import Illegal
from games.seats import SEATS
from games.words import _
from showrunner import stages
from showrunner.audience import scores
from showrunner.audience.models import Guest
from showrunner.heats import absences, entrants, rulings, wall
from showrunner.heats.editing import Edit, editing
from showrunner.heats.models import Heats
from showrunner.heats.swiss.book import Table
from showrunner.lib import world
from showrunner.lib.i18n import say
from showrunner.models import Access, Stage
from showrunner.stages import contestants, pairing
from showrunner.stages.change import SYSTEM

FAREWELL_MS = 12_000
"""How long the phones, and the projector, stay on a match that has ended."""

Moments = dict[int, stages.Moment]
"""By table."""

_VERSIONS = Coalesce(Sum("stage__tables__version"), 0)


def stages_due() -> list[str]:
    found = Heats.objects.filter(closed=False).annotate(tables=_VERSIONS)
    rows = found.values_list("stage_id", "upkept", "stage__guests_version", "tables")
    return [stage_id for stage_id, upkept, guests, tables in rows if upkept != guests + tables]


def run(stage_id: str) -> None:
    # The heats may have been closed just now, or their record may be damaged.
    with suppress(Illegal), editing(stage_id, SYSTEM) as edit:
        catch_up(edit)


def catch_up(edit: Edit) -> None:
    entrants.follow_guests(edit)
    moments, now = moments_of(edit.book.tables), world.now()
    for table in edit.book.tables:
        if _end_if_deserted(edit, table, moments[table.number]) | _rename(edit, table, moments):
            moments[table.number] = stages.look(table.stage_id)
    _seat_and_release(edit, now)
    _feature(edit, now)
    _keep(edit, moments, now)


def moments_of(tables: tuple[Table, ...]) -> Moments:
    rows = Stage.objects.in_bulk([table.stage_id for table in tables])
    return {table.number: stages.moment_of(rows[table.stage_id]) for table in tables}


def _is_done(table: Table, now: int) -> bool:
    return table.result.ended is not None and now - table.result.ended >= FAREWELL_MS


def _end_if_deserted(edit: Edit, table: Table, moment: stages.Moment) -> bool:
    gone = absences.seats_gone(moment.record) if moment.record else ()
    if not gone:
        return False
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
    return True


def _rename(edit: Edit, table: Table, moments: Moments) -> bool:
    record = moments[table.number].record
    names = [edit.book.entrants[number].name for number in table.pair]
    if table.is_over or record is None or list(record.match.names) == names:
        return False
    with stages.changing(table.stage_id) as change:
        contestants.catch_up(change, edit.host)
    return True


def _seat_and_release(edit: Edit, now: int) -> None:
    """A guest has their seat until a little after the match, and again if a void reopens it."""
    keys = {guest.id: guest.key for guest in scores.guests(edit.stage)}
    wanted: dict[tuple[str, str], str | None] = {
        (table.stage_id, seat): edit.book.entrants[number].guest_id
        for table in edit.book.tables
        if not _is_done(table, now)
        for seat, number in table.pair.items()
    }
    in_play = Q(stage__in={stage_id for stage_id, _seat in wanted})
    seats = Access.objects.filter(in_play | ~Q(device=""), stage__parent=edit.stage, role__in=SEATS)
    for stage_id, role, device, is_guests in list(
        seats.values_list("stage_id", "role", "device", "guest_key")
    ):
        guest_id = wanted.get((stage_id, role))
        is_a_spare = guest_id and device and not is_guests  # which the host paired on the desk
        if device != keys.get(guest_id or "", "") and not is_a_spare:
            with stages.changing(stage_id) as change:
                if guest_id:
                    pairing.seat_guest(change, role, Guest.objects.get(id=guest_id))
                else:
                    pairing.sign_out(change, role)


def _feature(edit: Edit, now: int) -> None:
    """Move on from a table that is done: to one still in play, or else to the standings."""
    shown = Stage.objects.values_list("featured", flat=True).get(id=edit.stage.id)
    tables = edit.book.tables
    if shown and any(t.stage_id == shown["stage"] and not _is_done(t, now) for t in tables):
        return
    playing = next((table for table in tables if not table.is_over), None)
    is_told = all(now - (table.result.ended or now) >= wall.TOLD_MS for table in tables)
    if playing or (shown and is_told):
        with stages.changing(edit.stage.id) as change:
            if not change.has_unfinished_match:
                change.feature(stages.look(playing.stage_id) if playing else None)
            if not playing and change.stage.slate in ("", "winner"):
                change.stage.slate, change.stage.slate_page = "standings", 1
            elif not shown and change.stage.slate == "standings":  # a void has reopened the round
                change.stage.slate = ""


def _keep(edit: Edit, moments: Moments, now: int) -> None:
    heats, upkept = edit.heats, None
    shown = wall.now_showing(heats.wall, edit.book, moments, now)
    if all(_is_done(table, now) for table in edit.book.tables):
        found = Heats.objects.filter(id=heats.id).annotate(tables=_VERSIONS)
        upkept = sum(found.values_list("stage__guests_version", "tables").get())
    if (shown, upkept) != (heats.wall, heats.upkept):
        heats.wall, heats.upkept, edit.is_changed = shown, upkept, True
        heats.save(update_fields=["wall", "upkept"])
