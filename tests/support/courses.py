"""Counts the turns and decisions of matches between bots, which the games' courses are set from."""

from collections import Counter
from dataclasses import dataclass
from random import Random
from statistics import mean, pstdev
from typing import Any

from games.contract import AnyGame, Level
from games.table import Table

LEVELS: tuple[Level, ...] = ("easy", "normal")


@dataclass(frozen=True)
class Counted:
    turns: float
    spread: float
    decisions: dict[str, float]
    """In a turn, by phase. Two seats that decide at once count as one."""


def count(game: AnyGame, matches: int, **options: Any) -> Counted:
    """Easy plays Easy in half of the matches, and Normal plays Normal in the rest."""
    assert game.bot
    turns, decisions = [], Counter[str]()
    for seed in range(matches):
        table, random, level = Table(game, seed, **options), Random(seed), LEVELS[seed % 2]
        while table.outcome is None:
            prompt = table.prompt
            if prompt.cue:
                table.next()
                continue
            decisions[prompt.phase] += 1
            for seat, moves in prompt.moves.items():
                table.move(seat, game.bot(table.view(seat), seat, moves, level, random))
        turns.append(table.prompt.turn)
    return Counted(mean(turns), pstdev(turns), {k: n / sum(turns) for k, n in decisions.items()})
