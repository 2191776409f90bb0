"""The two seats, the roles that can view a match, and `Pair`."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Generic, Literal, TypeVar

Seat = Literal["red", "blue"]
Role = Literal["host", "red", "blue", "house", "broadcast", "table"]

SEATS: tuple[Seat, Seat] = ("red", "blue")
ROLES: tuple[Role, ...] = ("host", "red", "blue", "house", "broadcast", "table")

T = TypeVar("T")
U = TypeVar("U")


def other(seat: Seat) -> Seat:
    return "blue" if seat == "red" else "red"


@dataclass(frozen=True)
class Pair(Generic[T]):
    """One value for each seat."""

    red: T
    blue: T

    @staticmethod
    def of(value_for: Callable[[Seat], U]) -> "Pair[U]":
        return Pair(value_for("red"), value_for("blue"))

    def __getitem__(self, seat: Seat) -> T:
        value: T = self.__dict__[seat]
        return value

    def __iter__(self) -> Iterator[T]:
        return iter((self.red, self.blue))

    def items(self) -> tuple[tuple[Seat, T], tuple[Seat, T]]:
        return ("red", self.red), ("blue", self.blue)

    def put(self, seat: Seat, value: T) -> "Pair[T]":
        return Pair(value, self.blue) if seat == "red" else Pair(self.red, value)


def add(pair: Pair[int], seat: Seat, amount: int) -> Pair[int]:
    return pair.put(seat, pair[seat] + amount)


def leader(pair: Pair[int]) -> Seat | None:
    """The seat with more, or None when they are level."""
    if pair.red == pair.blue:
        return None
    return "red" if pair.red > pair.blue else "blue"


def spend(hands: Pair[tuple[int, ...]], played: Pair[int]) -> Pair[tuple[int, ...]]:
    return Pair.of(lambda seat: tuple(card for card in hands[seat] if card != played[seat]))


def both(picked: Pair[int | None]) -> Pair[int] | None:
    """The two cards, once each seat has one."""
    if picked.red is None or picked.blue is None:
        return None
    return Pair(picked.red, picked.blue)
