"""Seeded matches between two players of any game, and what they add up to."""

import math
import statistics
import time
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from random import Random
from typing import Any

from games.contract import AnyGame, Fact, Level, Move, Winner
from games.seats import SEATS, Pair, Seat
from games.table import Table

Strategy = Callable[[Any, Seat, tuple[Move, ...], Random], Move]
"""A move, from a seat's view, that seat, its legal moves and its own randomness."""

Z_95 = statistics.NormalDist().inv_cdf(0.975)


@dataclass(frozen=True)
class Player:
    name: str
    strategy: Strategy


@dataclass(frozen=True)
class Pairing:
    player: Player
    opponent: Player
    target: float | None = None
    """The least share of the points that `player` should score."""
    options: Mapping[str, Any] = field(default_factory=dict)


@dataclass(frozen=True)
class Result:
    """From the side of a pairing's `player`."""

    points: list[float]
    seconds: list[float]
    """For each decision."""

    @property
    def score(self) -> float:
        return statistics.fmean(self.points)

    @property
    def margin(self) -> float:
        """Half the width of the score's 95% confidence interval."""
        return Z_95 * statistics.stdev(self.points) / math.sqrt(len(self.points))

    @property
    def p99_ms(self) -> float:
        return 1000 * sorted(self.seconds)[math.ceil(0.99 * len(self.seconds)) - 1]


def bot(game: AnyGame, level: Level) -> Player:
    def strategy(view: Any, seat: Seat, moves: tuple[Move, ...], random: Random) -> Move:
        assert game.bot
        return game.bot(view, seat, moves, level, random)

    return Player(level.title(), strategy)


RANDOM = Player("Random", lambda view, seat, moves, random: random.choice(moves))


def play(game: AnyGame, pairing: Pairing, games: int, seed: int) -> Result:
    """Each deal is played twice, with the seats swapped. A draw counts as half."""
    result = Result([], [])
    for number in range(games):
        seat = SEATS[number % 2]
        table = Table(game, f"{seed}:deal:{number // 2}", **pairing.options)
        players = Pair(pairing.opponent, pairing.opponent).put(seat, pairing.player)
        winner, seconds = _play_out(table, players, f"{seed}:play:{number}")
        result.points.append(0.5 if winner == "draw" else float(winner == seat))
        result.seconds.extend(seconds[seat])
    return result


def _play_out(
    table: Table[Any, Any], players: Pair[Player], seed: str
) -> tuple[Winner | None, Pair[list[float]]]:
    randoms = Pair.of(lambda seat: Random(f"{seed}:{seat}"))
    seconds: Pair[list[float]] = Pair([], [])
    while not table.outcome:
        for seat, moves in table.prompt.moves.items():
            view = table.view(seat)
            started = time.perf_counter()
            move = players[seat].strategy(view, seat, moves, randoms[seat])
            seconds[seat].append(time.perf_counter() - started)
            table.move(seat, move)
        if table.prompt.cue:
            if _is_level_game(table.facts[-1]):
                return "draw", seconds
            table.next()
    return table.outcome.winner, seconds


def _is_level_game(fact: Fact) -> bool:
    """Blind Bid would start such a game over, which would hide it from the score."""
    return fact.kind == "game_over" and fact.data["winner"] is None
