"""Bots, hints and odds run in processes of their own, so that no tap or clock waits for them.

They are sent views, and so cannot know what their role may not. They run at the server's own
priority: beside a video encoder, a low-priority process gets almost no time.
"""

import time
from concurrent.futures import Future
from typing import Any

from django.dispatch import receiver

from games.contract import Level, Move, Odds
from games.seats import Seat
from showrunner.engine import solving
from showrunner.lib import signals
from showrunner.lib.processes import RETRY_SECONDS, Process

_failed_at = float("-inf")


def report_failure() -> None:
    signals.solver_failed.send(None)


# Separate processes, so that a match's bot never queues behind the odds or guests' practice.
_bots, _practice = (
    Process(10, report_failure, is_essential=True),
    Process(10, report_failure, is_essential=True),
)
_odds = Process(60, report_failure, is_essential=False)


def warm_up(*, is_practice: bool = False) -> None:
    """Start the bots' process now, so that their first move or hint does not wait for it."""
    (_practice if is_practice else _bots).warm_up(solving.load_the_games)


def bot_move(
    game: str,
    view: Any,
    seat: Seat,
    moves: tuple[Move, ...],
    level: Level,
    *,
    is_practice: bool = False,
) -> Future[Move]:
    return (_practice if is_practice else _bots).submit(
        solving.bot_move, game, view, seat, moves, level
    )


def hint(game: str, view: Any, seat: Seat, *, is_practice: bool = False) -> int:
    return (_practice if is_practice else _bots).submit(solving.hint, game, view, seat).result()


def odds(game: str, view: Any) -> Future[Odds]:
    return _odds.submit(solving.odds, game, view)


def are_working() -> bool:
    """False for a while after a solver has failed, in any process."""
    return time.monotonic() - _failed_at > RETRY_SECONDS


def stop() -> None:
    for solver in (_bots, _odds, _practice):
        solver.stop()


@receiver(signals.solver_failed)
def _note_failure(**kwargs: Any) -> None:
    global _failed_at
    _failed_at = time.monotonic()
