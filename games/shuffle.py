"""The shuffle. It may never change, because stored matches are checked against it.

Each card is ranked by a hash of the seed and its place in the pool. That is uniform, the same in
every version of Python, and a few lines in any other language.
"""

import hashlib
from dataclasses import dataclass


@dataclass(frozen=True)
class Pool:
    """The cards to shuffle, and values to draw one of, as for a coin or the golden prize."""

    cards: tuple[int, ...]
    draw: tuple[int | str, ...] = ()


@dataclass(frozen=True)
class Shuffle:
    cards: tuple[int, ...]
    drawn: int | str | None = None


def shuffle(pool: Pool, seed: str) -> Shuffle:
    cards = tuple(pool.cards[place] for place in _ranked(seed, "card", len(pool.cards)))
    drawn = pool.draw[_ranked(seed, "draw", len(pool.draw))[0]] if pool.draw else None
    return Shuffle(cards, drawn)


def commitment(result: Shuffle, seed: str) -> str:
    """A hash that proves `result` later, and reveals nothing about it without the seed."""
    cards = ",".join(map(str, result.cards))
    return _sha256(f"{seed}:commit:{cards}:{'' if result.drawn is None else result.drawn}")


def _ranked(seed: str, purpose: str, count: int) -> list[int]:
    return sorted(range(count), key=lambda place: _sha256(f"{seed}:{purpose}:{place}"))


def _sha256(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()
