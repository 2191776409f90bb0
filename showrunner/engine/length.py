"""Estimates how long people take over a match, from its game's course and its options."""

import math
from statistics import NormalDist

from games.contract import AnyGame, Data
from games.course import Course, Wait
from games.options import Choice
from showrunner.engine.setup import FACE_OFF, HOST_PACED, PREDICT_SECONDS

# These three are assumptions. A night's timed matches correct the estimate.
HOST_CUE_MS = 4000
"""What a host adds to each reveal and each result."""
FACE_OFF_MS = 2000
"""What a hand that lies face down adds to a decision."""
TEMPO_SPREAD = 0.25
"""The standard deviation of the time that a pair takes, as a share of the usual."""


def match_ms(game: AnyGame, options: Data, tables: int = 1) -> int:
    """The length of the slowest of so many matches. `options` are as `read_options` gives them."""
    # Blom's estimate of how many standard deviations the greatest of n lies above the mean.
    lag = NormalDist().inv_cdf((tables - 0.375) / (tables + 0.25))
    tempo = 1 + lag * TEMPO_SPREAD
    if game.course is None:
        return round(_by_minutes(game, options) * tempo)
    course = game.course(options)
    turn = _turn_ms(course, options, 1)
    more_turns = min(lag * course.spread, course.most_turns - course.turns)
    slower_turn = _turn_ms(course, options, tempo) - turn
    # The slowest pair is seldom also the one with the most turns.
    return round(course.turns * turn + math.hypot(more_turns * turn, course.turns * slower_turn))


def _by_minutes(game: AnyGame, options: Data) -> float:
    """A house rule that counts rounds or games scales the game's `minutes` in proportion."""
    rules = (o for o in game.options if isinstance(o, Choice) and o.name in game.tournament_options)
    changed = (o for o in rules if options[o.key] != o.default)
    return game.minutes * 60_000 * math.prod(options[o.key] / o.default for o in changed)


def _turn_ms(course: Course, options: Data, tempo: float) -> float:
    def waited(wait: Wait, more_ms: int = 0) -> float:
        return wait.times * _cut_short(tempo * wait.usual_ms + more_ms, wait.clock_ms)

    peeking = FACE_OFF_MS if options.get(FACE_OFF.key) else 0
    deciding = sum(waited(each, peeking) for each in course.decisions)
    predict_ms = options.get(PREDICT_SECONDS.key) or 0
    for_guests = course.reveals * (predict_ms - _cut_short(deciding, predict_ms))
    if options[HOST_PACED.key]:
        # The result has no clock.
        showing = tempo * course.result.usual_ms + (course.reveals + 1) * HOST_CUE_MS
    else:
        showing = waited(course.result)
    return deciding + for_guests + showing


def _cut_short(usual_ms: float, clock_ms: float | None) -> float:
    """The mean wait under a clock. Half of the usual is always taken; the rest is exponential."""
    if clock_ms is None:
        return usual_ms
    half = usual_ms / 2
    if clock_ms <= half or not half:
        return min(clock_ms, half)
    return usual_ms - half * math.exp(1 - clock_ms / half)
