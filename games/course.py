"""How a usual match goes, from which the server estimates its length."""

import math
from dataclasses import dataclass


@dataclass(frozen=True)
class Wait:
    """One kind of decision, or the time on a result."""

    usual_ms: float
    """How long people take with no clock. If both seats decide at once, the slower of the two."""
    clock_ms: int | None = None
    times: float = 1
    """In an average turn."""


@dataclass(frozen=True)
class Course:
    turns: float
    """In an average match."""
    decisions: tuple[Wait, ...]
    result: Wait
    reveals: float = 1
    """The share of turns that come to the cue `reveal`."""
    spread: float = 0
    """The standard deviation of `turns`."""
    most_turns: float = math.inf
