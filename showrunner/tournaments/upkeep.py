"""What a tournament does by itself, for one stage at a time. The sweep sends it as a task.

It redraws the other stages after a result, signs contestants' phones out, and calls a dry run's
matches. What is due is read from the database, so a crash loses nothing and a repeat is harmless.
"""

from contextlib import suppress
from typing import Any

from django.db.models import F, Q, QuerySet
from django.dispatch import receiver

from games.refusals import Illegal
from showrunner import stages
from showrunner.engine.clock import to_datetime, to_ms
from showrunner.lib import signals, sql, world
from showrunner.models import Match
from showrunner.stages.change import SYSTEM
from showrunner.tournaments import calling, loading
from showrunner.tournaments.editing import editing
from showrunner.tournaments.models import Booking, Posting

REVEAL_MS = 4000
"""A result reaches other stages' screens only when its own has had time to show the cards."""
FAREWELL_MS = 20_000
"""How long a phone keeps the final screen."""
DRY_RUN_PAUSE_MS = 1500

_POSTINGS = Posting.objects.select_related("tournament", "stage__match").order_by("stage__name")
_postings = sql.Prepared(_POSTINGS)
_one_unvacated = sql.Prepared(Booking.objects.unvacated().values_list("pk")[:1])

_redrawn_for: dict[str, str] = {}
"""By stage: its `_progress` at the last redraw, by any process. A restart costs one more redraw."""


def stages_due() -> list[str]:
    due = [each.stage_id for each in _postings() if _needs_redraw(each) or _can_call(each)]
    return [*due, *(_stages_to_vacate().exclude(match__stage__in=due) if _one_unvacated() else ())]


def run(stage_id: str) -> None:
    if stage_id in _stages_to_vacate():
        with stages.changing(stage_id) as change:
            calling.vacate(change)
    if posting := _POSTINGS.filter(stage=stage_id).first():
        if progress := _progress(posting.stage.match):
            # Any edit withdraws a stale lobby, and redraws every stage.
            with suppress(Illegal), editing(posting.tournament_id, SYSTEM) as edit:
                calling.reseat(edit, stage_id)
            signals.tournament_redrawn.send(None, stage_id=stage_id, progress=progress)
        if _can_call(posting):
            # The host may close or reset the tournament at any moment.
            with suppress(Illegal), editing(posting.tournament_id, SYSTEM) as edit:
                if edit.tournament.is_dry_run:
                    calling.call(edit, stage_id)


@receiver(signals.tournament_redrawn)
def _note_redraw(stage_id: str, progress: str, **kwargs: Any) -> None:
    _redrawn_for[stage_id] = progress


def _progress(match: Match | None) -> str | None:
    """What other stages show of a match. None while its result is still being revealed."""
    if match and match.ended_at and world.now() - to_ms(match.ended_at) < REVEAL_MS:
        return None
    return f"{match.id} {match.started_at} {match.ended_at}" if match else "no match"


def _needs_redraw(posting: Posting) -> bool:
    return _progress(posting.stage.match) not in (None, _redrawn_for.get(posting.stage_id))


def _can_call(posting: Posting) -> bool:
    """Whether a dry run has a match to call to this stage now."""
    stage, match = posting.stage, posting.stage.match
    if not posting.tournament.is_dry_run or stage.closed:
        return False
    if match and (not match.ended_at or world.now() - to_ms(match.ended_at) < DRY_RUN_PAUSE_MS):
        return False
    with suppress(Illegal):  # the match's record or the tournament's is damaged
        stages.look(stage.id).refuse_if_damaged()
        return bool(loading.read(posting.tournament).bracket.queue(stage.id))
    return False


def _stages_to_vacate() -> QuerySet[Booking, Any]:
    """After a draw the phones keep their seats, since the same two play again."""
    due = Booking.objects.unvacated().filter(
        match__ended_at__lte=to_datetime(world.now() - FAREWELL_MS), match__stage__match=F("match")
    )
    plays_again = Q(match__winner="draw") & ~Q(match__ruling="walkover")
    return due.exclude(plays_again).values_list("match__stage_id", flat=True)
