"""The feats that a season keeps a record of."""

from collections.abc import Callable
from dataclasses import dataclass
from itertools import groupby
from typing import Generic, TypeVar

from games.seats import Seat
from games.words import Words

View = TypeVar("View")


@dataclass(frozen=True)
class Record(Generic[View]):
    name: str
    """Figures are stored under it, so it never changes once it is released."""
    label: Words
    measure: Callable[[View, Seat], int]
    """A seat's figure, from `house`'s view of an ended match. The highest wins, and 0 is none."""


def longest_run(winners: list[Seat | None], seat: Seat) -> int:
    return max((len(list(run)) for each, run in groupby(winners) if each == seat), default=0)
