"""How a usual match goes. The counts are from `python -m bench.lengths`; the times are assumed."""

from games.contract import Data
from games.course import Course, Wait

TURNS = {
    9: {1: (10.0, 3.1), 3: (24.8, 7.2), 5: (40.5, 10.0)},
    13: {1: (13.3, 2.0), 3: (33.0, 7.5), 5: (55.1, 11.7)},
}
"""By cards, then by best of: the mean and its spread. A tied game is played again."""


def course(options: Data) -> Course:
    turns, spread = TURNS[options["cards"]][options["best_of"]]
    return Course(
        turns,
        decisions=(Wait(8_000, options["bid_ms"]),),
        result=Wait(6_000, options["result_ms"]),
        spread=spread,
    )
