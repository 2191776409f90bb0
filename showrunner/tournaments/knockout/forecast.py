"""Estimates when the last match will end, by simulating the rest of the bracket."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from statistics import mean, median

from games.contract import AnyGame
from showrunner.tournaments.knockout.bracket import Bracket, Entrant, Tie, build, fields, place
from showrunner.tournaments.knockout.plans import SEMI_FINALS, Plan, candidates

CHANGEOVER_MS = 2 * 60_000
"""From the end of one match to the start of the next, until some have been timed."""
LEAST_LEFT = 0.1
"""A match that overruns is taken to have this share of its length still to go."""


@dataclass(frozen=True)
class Timing:
    match_id: str
    stage_id: str
    game: str
    guess_ms: int
    started: int
    ended: int | None
    is_whole: bool = True
    """Not cut short by a forfeit or abandoned."""


def pace(game: str, timings: Sequence[Timing]) -> float:
    """The mean of real length over guessed length. The guess itself counts as one match."""
    timed = (t for t in timings if t.game == game and t.is_whole)
    return mean([1.0, *((t.ended - t.started) / t.guess_ms for t in timed if t.ended)])


def length_ms(
    plan: Plan, game: AnyGame | None, timings: Sequence[Timing] = (), *, has_guests: bool = False
) -> float:
    return mean(
        plan.length_ms(each, has_guests=has_guests) * pace(each.name, timings)
        for each in candidates(game)
    )


def changeover_ms(timings: Sequence[Timing]) -> float:
    """The median, so that one long break does not skew it."""
    return median([CHANGEOVER_MS, CHANGEOVER_MS, *_gaps(timings)])


def finish(
    bracket: Bracket,
    length_of: Callable[[Tie], float],
    timings: Sequence[Timing],
    stages: int,
    now: int,
) -> int:
    """Each tie takes the first stage that is free, once the ties that feed it are over."""
    started = {timing.match_id: timing.started for timing in timings}
    gap = changeover_ms(timings)
    ends: dict[str, float] = {}
    for tie in bracket.ties:
        if tie.attempt and tie.attempt.match_id and tie.state == "playing":
            length = length_of(tie)
            ends[tie.key] = max(started[tie.attempt.match_id] + length, now + length * LEAST_LEFT)
    free = [*ends.values(), *[now] * (max(stages, 1) - len(ends))]

    for tie in bracket.ties:
        ready = max([now, *(ends[feeder.key] for feeder in tie.feeders)])
        if tie.is_decided:
            ends[tie.key] = ready
        elif tie.key not in ends:
            stage = free.index(min(free))
            ends[tie.key] = free[stage] = max(ready, free[stage]) + gap + length_of(tie)
    return round(max(ends.values()))


def whole_ms(
    entrants: int,
    plan: Plan,
    stages: int,
    *,
    third_place: bool,
    paced_from: int = SEMI_FINALS,
    has_guests: bool = False,
) -> int:
    """The length of a tournament that is not yet set up, as `running.create` would plan it."""
    slots = [None if n is None else Entrant(n, "") for n in place(range(entrants))]
    bracket = build(slots, {}, third_place=third_place)
    lengths = {
        size: length_ms(plan.for_round(size, paced_from), plan.picked, has_guests=has_guests)
        for size in fields(entrants)
    }
    return finish(bracket, lambda tie: lengths[tie.round], (), stages, 0)


def _gaps(timings: Sequence[Timing]) -> Iterator[int]:
    for one, next_ in pairwise(sorted(timings, key=lambda t: (t.stage_id, t.started))):
        if one.stage_id == next_.stage_id and one.ended:
            yield next_.started - one.ended
