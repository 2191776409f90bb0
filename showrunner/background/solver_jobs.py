"""Hands a position to a solver, and acts on the answer when it comes. Nothing here waits."""

import logging
import threading
from collections.abc import Callable
from concurrent.futures import CancelledError, Future, ThreadPoolExecutor
from contextlib import suppress
from functools import partial
from typing import TypeVar

from django.db import Error as DatabaseError

from games.contract import Move, Odds
from games.refusals import Illegal
from games.seats import Seat
from showrunner import models, stages
from showrunner.engine.view import MatchView
from showrunner.lib import db, processes, signals, world
from showrunner.stages import solvers
from showrunner.stages.screens import has_odds

T = TypeVar("T")

logger = logging.getLogger(__name__)

_acting = ThreadPoolExecutor(2, "acting")
_running: set[tuple[str, ...]] = set()
_odds_wanted_again: set[str] = set()
_lock = threading.RLock()


def move_bots(stage_id: str) -> None:
    moment = stages.look(stage_id)
    if moment.record is None or moment.stage.bot_due is None:
        return
    match, due = moment.record.match, moment.stage.bot_due
    for seat in match.bots_to_move:
        solve = partial(solvers.bot_move, moment.stage, match, seat)
        # Solved early and played when due, so the bot's delay reveals nothing about its cards.
        act = partial(_move, stage_id, seat, match.prompt_id, due, match.prompt.moves[seat][0])
        _start((match.prompt_id, seat, str(due)), solve, act, not_before=due)


def work_out_odds(stage_id: str) -> None:
    """One job at a time for a stage. The next job takes the latest position, skipping others."""
    match = stages.screen_for(stages.look(stage_id), "house").match
    if match and has_odds(match) and not models.Odds.objects.filter(prompt=match.prompt).exists():
        solve = partial(solvers.odds, match.game.name, match.table)
        with _lock:
            if not _start(("odds", stage_id), solve, partial(_keep_odds, stage_id, match)):
                _odds_wanted_again.add(stage_id)


def _move(
    stage_id: str, seat: Seat, prompt: str, due: int, fallback: Move, future: Future[Move]
) -> None:
    try:
        move = future.result()
    except CancelledError:
        raise
    except Exception:
        logger.exception("A bot failed, so it makes the first move that it is offered.")
        solvers.report_failure()
        move = fallback
    # A pause keeps the prompt but moves `bot_due`, and the bot must wait for the new time.
    if models.Stage.objects.filter(id=stage_id, bot_due=due).exists():
        with suppress(Illegal):
            args = {**move.fields(), "prompt": prompt}
            stages.submit(stage_id, stages.Caller(seat, by="bot"), move.type, args)


def _keep_odds(stage_id: str, match: MatchView, future: Future[Odds]) -> None:
    try:
        odds = vars(future.result())
        row = models.Odds(match_id=match.id, prompt=match.prompt, turn=match.turn, **odds)
        with db.writing():
            models.Odds.objects.bulk_create([row], ignore_conflicts=True)
        signals.stage_changed.send(None, stage_id=stage_id)
    finally:
        if stage_id in _odds_wanted_again:
            _odds_wanted_again.discard(stage_id)
            work_out_odds(stage_id)


def _start(
    key: tuple[str, ...],
    solve: Callable[[], Future[T]],
    act: Callable[[Future[T]], None],
    not_before: int = 0,
) -> bool:
    """False if a job with that key is already running."""
    with _lock:
        if key in _running:
            return False
        future = solve()
        _running.add(key)

    @db.job
    def finish() -> None:
        with _lock:
            _running.discard(key)
        try:
            act(future)
        except (CancelledError, DatabaseError, processes.Failed) as error:
            logger.debug("A solver's answer was lost: %r", error)
        except Exception:
            logger.exception("A solver failed.")

    def hand_over() -> None:
        world.sleep_until(not_before)
        with suppress(RuntimeError):  # the process is ending
            _acting.submit(finish)

    def when_due(_: Future[T]) -> None:
        if not future.cancelled():
            threading.Thread(target=hand_over, daemon=True).start()

    future.add_done_callback(when_due)
    return True
