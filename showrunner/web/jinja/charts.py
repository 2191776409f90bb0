"""The standing and the odds turn by turn, as coordinates for an SVG chart."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from math import ceil, floor

from games.contract import Odds
from games.seats import Pair

FEWEST_TURNS = 5
MOST_LINES = 6


@dataclass(frozen=True)
class Point:
    """In whole thousandths of the plot, from its top left corner."""

    x: int
    y: int
    value: int


@dataclass(frozen=True)
class Chart:
    lines: Pair[list[Point]]
    odds: list[Point]
    """Red's chance, in per cent, as each turn opened."""
    levels: list[Point]
    turns: list[Point]


def percentages(odds: Odds) -> Pair[int]:
    """Only a certainty is rounded to 0 or 100."""
    is_certain = odds.exact and min(odds.red, 1 - odds.red) < 1e-9
    red = round(odds.red * 100)
    red = red if is_certain else min(99, max(1, red))
    return Pair(red, 100 - red)


def story_chart(story: Sequence[Pair[int]], odds: Mapping[int, Odds] | None, settled: int) -> Chart:
    """`odds` and `settled` count turns over the whole match, and `story` only the current game."""
    values = [value for standing in story for value in standing]
    low, high = min(0, *values), max(10, *values)
    step = 5 * ceil((high - low) / MOST_LINES / 5)
    low, high = step * floor(low / step), step * ceil(high / step)
    turns = max(FEWEST_TURNS, len(story) - 1)

    def point(turn: int, value: int, low: int = low, high: int = high) -> Point:
        return Point(1000 * turn // turns, 1000 * (high - value) // (high - low), value)

    first = settled - len(story) + 2
    return Chart(
        lines=Pair.of(lambda seat: [point(turn, each[seat]) for turn, each in enumerate(story)]),
        odds=[
            point(turn - first, percentages(chance).red, 0, 100)
            for turn, chance in sorted((odds or {}).items())
            if 0 <= turn - first < len(story)
        ],
        levels=[point(0, value) for value in range(low, high + 1, step)],
        turns=[Point(point(turn, low).x, 1000, turn) for turn in range(1, turns + 1)],
    )
