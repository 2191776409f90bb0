"""What a tournament does by itself. All of it is found in the database, so a crash loses none.

It keeps each stage's screens current with the others' results, takes seats back from
contestants' own phones, and runs dry runs. It has a thread of its own, so no clock waits for it.
"""

import logging
import threading
from contextlib import suppress
from datetime import datetime

from django.db import Error as DatabaseError
from django.db.models import F

from games.refusals import Illegal
from showrunner import stages
from showrunner.engine.clock import to_datetime, to_ms
from showrunner.journal import Damaged
from showrunner.lib import db, world
from showrunner.stages.change import SYSTEM
from showrunner.tournaments import calling, loading
from showrunner.tournaments.editing import editing
from showrunner.tournaments.models import Booking, Posting

EVERY_MS = 500
REVEAL_MS = 4000
"""A result reaches other stages' screens only when its own has had time to show the cards."""
FAREWELL_MS = 20_000
"""How long a phone keeps the final screen."""
DRY_RUN_PAUSE_MS = 1500

logger = logging.getLogger(__name__)


class Steward(threading.Thread):
    def __init__(self) -> None:
        super().__init__(name="steward", daemon=True)
        self._stopping = threading.Event()
        self._seen: dict[str, object] = {}

    def run(self) -> None:
        while not self._stopping.wait(EVERY_MS / 1000):
            try:
                self.once()
            except DatabaseError as error:
                logger.debug("The tournaments cannot reach the database: %s", error)
            except Exception:
                logger.exception("A tournament could not be moved on.")

    def stop(self) -> None:
        self._stopping.set()
        self.join()

    @db.job
    def once(self) -> None:
        _take_seats_back()
        postings = Posting.objects.select_related("tournament", "stage__match")
        for posting in postings.order_by("stage__name"):
            # The host may close or reset the tournament at any moment.
            with suppress(Illegal):
                self._spread_the_news(posting)
                if posting.tournament.is_dry_run and not posting.stage.closed:
                    _run_dry(posting)

    def _spread_the_news(self, posting: Posting) -> None:
        stage = posting.stage
        match = stage.match
        started_at, ended_at = (match.started_at, match.ended_at) if match else (None, None)
        news = stage.match_id, started_at, ended_at
        if self._seen.get(stage.id) != news and (not ended_at or _ago(ended_at) >= REVEAL_MS):
            # An empty change withdraws any stale lobby, and has every stage drawn again.
            with suppress(Damaged), editing(posting.tournament_id, SYSTEM):
                pass
            self._seen[stage.id] = news


def _take_seats_back() -> None:
    """The two of a drawn match keep theirs, since they play again."""
    due = Booking.objects.unvacated().filter(
        match__ended_at__lte=to_datetime(world.now() - FAREWELL_MS), match__stage__match=F("match")
    )
    for stage_id in due.exclude(match__winner="draw").values_list("match__stage_id", flat=True):
        with stages.changing(stage_id) as change:
            calling.vacate(change)


def _run_dry(posting: Posting) -> None:
    stage, match = posting.stage, posting.stage.match
    if match and (match.ended_at is None or _ago(match.ended_at) < DRY_RUN_PAUSE_MS):
        return
    stages.look(stage.id).refuse_if_damaged()
    bracket = loading.read(posting.tournament).bracket
    if bracket.queue(stage.id):
        with editing(posting.tournament_id, SYSTEM) as edit:
            if edit.tournament.is_dry_run:
                calling.call(edit, stage.id)


def _ago(moment: datetime) -> int:
    return world.now() - to_ms(moment)
