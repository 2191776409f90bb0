"""What a solver's process runs. Games are passed by name, since lambdas do not pickle."""

import importlib
from random import Random
from typing import Any

from games import catalogue
from games.contract import Level, Move, Odds
from games.seats import Seat


def load_the_games() -> None:
    catalogue()
    # NumPy is slow to import, and the games would import it during a bot's first move.
    importlib.import_module("numpy")


def bot_move(game: str, view: Any, seat: Seat, moves: tuple[Move, ...], level: Level) -> Move:
    bot = catalogue()[game].bot
    assert bot
    # Seeded by the system, and unrelated to any shuffle's seed.
    return bot(view, seat, moves, level, Random())


def hint(game: str, view: Any, seat: Seat) -> int:
    strongest = catalogue()[game].hint
    assert strongest
    return strongest(view, seat, Random())


def odds(game: str, view: Any) -> Odds:
    chance = catalogue()[game].odds
    assert chance
    return chance(view)
