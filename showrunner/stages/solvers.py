"""Bots, hints and odds run in processes of their own, so that no tap or clock waits for them.

A solver is sent one role's view, so it cannot use another role's secrets. Solvers run at the
server's own priority: beside a video encoder, a low-priority process gets almost no time.
"""

import time
from concurrent.futures import Future
from typing import Any

from django.dispatch import receiver

from games.contract import Move, Odds
from games.seats import Seat
from showrunner.engine import solving
from showrunner.engine.match import Match
from showrunner.lib import signals
from showrunner.lib.processes import RETRY_SECONDS, Process
from showrunner.models import Stage

_failed_at = float("-inf")


def report_failure() -> None:
    signals.solver_failed.send(None)


# Separate processes, so that a match's bot never queues behind the odds or guests' practice.
_bots = Process(10, report_failure, is_essential=True)
_practice = Process(10, report_failure, is_essential=True)
_odds = Process(60, report_failure, is_essential=False)


def _bots_of(stage: Stage) -> Process:
    return _practice if stage.for_guest else _bots


def warm_up(stage: Stage | None = None) -> None:
    """Start the bots' process now, so that their first move or hint does not wait for it."""
    (_bots_of(stage) if stage else _bots).warm_up(solving.load_the_games)


def bot_move(stage: Stage, match: Match, seat: Seat) -> Future[Move]:
    view, moves = match.rules.view(match.state, seat), match.prompt.moves[seat]
    level = match.setup.contestants[seat].bot
    return _bots_of(stage).submit(solving.bot_move, match.game.name, view, seat, moves, level)


def hint(stage: Stage, match: Match, seat: Seat) -> int:
    view = match.rules.view(match.state, seat)
    return _bots_of(stage).submit(solving.hint, match.game.name, view, seat).result()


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
