"""How a usual match goes. The counts are from `python -m bench.lengths`; the times are assumed."""

from games.blind_bet.state import TURNS_A_ROUND
from games.contract import Data
from games.course import Course, Wait

TURNS = {1: (9.1, 2.3), 2: (15.8, 6.0)}
"""By rounds: the mean and its spread. A match is cut short when a seat runs out of chips."""
WAGERS = 2.07
SHOWDOWNS = 0.55


def course(options: Data) -> Course:
    turns, spread = TURNS[options["rounds"]]
    return Course(
        turns,
        decisions=(
            Wait(10_000, options["bet_ms"], WAGERS),
            Wait(10_000, options["card_ms"], SHOWDOWNS),
        ),
        result=Wait(10_000, options["result_ms"]),
        reveals=SHOWDOWNS,
        spread=spread,
        most_turns=options["rounds"] * TURNS_A_ROUND,
    )
