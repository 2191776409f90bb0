"""The bracket, worked out from the draw and from the latest attempt at each tie."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import count
from typing import Literal

from games.refusals import Stale, Unknown
from games.seats import Pair, Seat, other
from games.words import Words, _
from showrunner.engine.chain import digest
from showrunner.tournaments.knockout.titles import FINAL, THIRD, tie_title

FEWEST, MOST = 2, 128

State = Literal[
    "waiting",
    "ready",
    "lobby",
    "playing",
    "drawn",
    "abandoned",
    "voided",
    "bye",
    "played",
    "walkover",
    "corrected",
]


@dataclass(frozen=True)
class Entrant:
    number: int
    name: str
    on_air: str = ""
    seed: int | None = None
    contestant_id: int | None = None
    photo_url: str | None = None

    @property
    def label(self) -> str:
        return self.on_air or self.name


@dataclass(frozen=True)
class Awaited:
    """A placeholder for the winner or loser of a tie that is not yet decided."""

    label: Words


Side = Entrant | Awaited | None
"""None is a bye."""


@dataclass(frozen=True)
class Attempt:
    """A match or a ruling. It counts only while the tie is between the pair that it names."""

    pair: Pair[int]
    state: State
    winner: Seat | None = None
    match_id: str | None = None
    stage_id: str | None = None
    result_id: str = ""
    """Its row in the results: the pair's latest match, or a row of its own if they had none."""


@dataclass(frozen=True)
class Tie:
    """One place in the bracket. It can take several matches, or none."""

    key: str
    """The round's `field`, which is its number of slots, and the tie's place in it: `16.3`."""
    sides: Pair[Side]
    feeders: tuple["Tie", ...] = ()
    attempt: Attempt | None = None
    number: int | None = None
    """Its turn in its round: the one that it was called in, or else is expected in."""

    @property
    def title(self) -> Words:
        return tie_title(self.key, self.number)

    @property
    def field(self) -> int:
        return int(self.key.partition(".")[0])

    @property
    def round(self) -> int:
        """The round whose plan the tie uses. Third place uses the semi-finals', not the final's."""
        return 4 if self.key == THIRD else self.field

    @property
    def pair(self) -> Pair[Entrant] | None:
        red, blue = self.sides
        return Pair(red, blue) if isinstance(red, Entrant) and isinstance(blue, Entrant) else None

    @cached_property
    def state(self) -> State:
        if None in self.sides:
            return "bye"
        if self.pair is None:
            return "waiting"
        return self.attempt.state if self.attempt else "ready"

    @property
    def is_ready(self) -> bool:
        return self.state in ("ready", "drawn", "abandoned", "voided")

    @property
    def is_decided(self) -> bool:
        return self.state in ("bye", "played", "walkover", "corrected")

    @property
    def has_begun(self) -> bool:
        """Its match has started, and has not been abandoned or voided."""
        return self.state in ("playing", "drawn", "played", "corrected")

    @property
    def winner(self) -> Side:
        if self.state == "bye":
            return self.sides.red or self.sides.blue
        if not self.is_decided:
            return Awaited(_("Winner of %(tie)s", tie=self.title))
        assert self.attempt
        return self.attempt.winner and self.sides[self.attempt.winner]

    @property
    def loser(self) -> Side:
        """The side that may play for third place. A bye or a walkover leaves nobody."""
        if not self.is_decided:
            return Awaited(_("Loser of %(tie)s", tie=self.title))
        if self.state in ("bye", "walkover"):
            return None
        assert self.attempt
        return self.attempt.winner and self.sides[other(self.attempt.winner)]

    @property
    def stamp(self) -> str:
        """A hash of the pair and the attempt. Buttons post it, so a stale press is refused."""
        entrants = [side if isinstance(side, Entrant) else None for side in self.sides]
        return digest(repr((entrants, self.attempt)))[:16]

    def tell_apart(self, entrant: Entrant) -> Words:
        """The entrant's full name, with their seat if the other has the same one."""
        if not self.pair or self.pair.red.name.casefold() != self.pair.blue.name.casefold():
            return Words("%(name)s", {"name": entrant.name})
        seat = _("Red") if entrant == self.pair.red else _("Blue")
        return _("%(name)s (%(seat)s)", name=entrant.name, seat=seat)

    def seat_of(self, number: int) -> Seat:
        for seat, side in self.sides.items():
            if isinstance(side, Entrant) and side.number == number:
                return seat
        raise Stale(_("That contestant is no longer in this match."))

    def rests_on(self) -> Iterator[tuple[str, Seat]]:
        """The latest played match on each path to this tie, with its winner."""
        for feeder in self.feeders:
            attempt = feeder.attempt
            if attempt and attempt.state == "played" and attempt.match_id and attempt.winner:
                yield attempt.match_id, attempt.winner
            else:
                yield from feeder.rests_on()


@dataclass(frozen=True)
class Bracket:
    ties: tuple[Tie, ...]
    """In order of play."""

    def tie(self, key: str) -> Tie:
        for tie in self.ties:
            if tie.key == key:
                return tie
        raise Unknown(_("There is no such match in this bracket."))

    @property
    def rounds(self) -> dict[int, list[Tie]]:
        """From the first to the final, by field. Third place is in none of them."""
        rounds: dict[int, list[Tie]] = {}
        for tie in self.ties:
            if tie.key != THIRD:
                rounds.setdefault(tie.field, []).append(tie)
        return rounds

    @property
    def third_place_tie(self) -> Tie | None:
        return next((tie for tie in self.ties if tie.key == THIRD), None)

    @property
    def podium(self) -> list[Entrant | None]:
        """First, second and third, as far as they are known."""
        final = self.tie(FINAL)
        third = self.third_place_tie.winner if self.third_place_tie else None
        return [s if isinstance(s, Entrant) else None for s in (final.winner, final.loser, third)]

    @property
    def champion(self) -> Entrant | None:
        return self.podium[0]

    @property
    def is_over(self) -> bool:
        return all(tie.is_decided for tie in self.ties)

    def on(self, stage_id: str) -> Tie | None:
        """The tie that is in that stage's lobby, or being played there."""
        staged = (tie for tie in self.ties if tie.state in ("lobby", "playing"))
        return next((t for t in staged if t.attempt and t.attempt.stage_id == stage_id), None)

    def queue(self, stage_id: str) -> list[Tie]:
        """The ties that a stage could take, best first. A drawn tie prefers the same stage."""

        def claim(tie: Tie) -> int:
            if tie.attempt and tie.state == "drawn":
                return -1 if tie.attempt.stage_id == stage_id else 1
            return 0

        return sorted((tie for tie in self.ties if tie.is_ready), key=claim)


def build(
    slots: Sequence[Entrant | None],
    attempts: Mapping[str, Attempt],
    *,
    third_place: bool,
    numbers: Mapping[str, int | None] | None = None,
) -> Bracket:
    """`slots` are the first round's places from top to bottom, a power of two of them.

    `numbers` has the number of each tie that has been called.
    """

    def tie(key: str, red: Side, blue: Side, feeders: Sequence[Tie]) -> Tie:
        pair = [side.number if isinstance(side, Entrant) else None for side in (red, blue)]
        attempt = attempts.get(key)
        counts = attempt and list(attempt.pair) == pair
        return Tie(key, Pair(red, blue), tuple(feeders), attempt if counts else None)

    ties: list[Tie] = []
    last: list[Tie] = []
    sides: Sequence[Side] = slots
    while (field := len(sides)) > 1:
        if field == 2 and third_place and last:
            ties.append(tie(THIRD, last[0].loser, last[1].loser, last))
        in_round = [
            tie(f"{field}.{top // 2 + 1}", sides[top], sides[top + 1], last[top : top + 2])
            for top in range(0, field, 2)
        ]
        last = numbered(in_round, numbers or {})
        ties += last
        sides = [each.winner for each in last]
    return Bracket(tuple(ties))


def numbered(ties: Sequence[Tie], called: Mapping[str, int | None]) -> list[Tie]:
    """One round's ties. Those not yet called take the free numbers, the ready ones first."""
    taken = {n for key, n in called.items() if key.startswith(f"{ties[0].field}.")}
    due = [tie for tie in ties if tie.key not in called and tie.state not in ("bye", "walkover")]
    due.sort(key=lambda tie: tie.state == "waiting")
    free = (n for n in count(1) if n not in taken)
    numbers = {**called, **{tie.key: next(free) for tie in due}}
    return [replace(tie, number=numbers.get(tie.key)) for tie in ties]


def fields(entrants: int) -> list[int]:
    """The number of slots in each round: 16, 8, 4 and 2 for 13 entrants."""
    return [2**n for n in range((entrants - 1).bit_length(), 0, -1)]


def place(ranked: Sequence[int]) -> list[int | None]:
    """First-round slots in which the best ranked get the byes, and meet as late as they can."""
    ranks = [0]
    while len(ranks) < len(ranked):
        ranks = [each for rank in ranks for each in (rank, 2 * len(ranks) - 1 - rank)]
    return [ranked[rank] if rank < len(ranked) else None for rank in ranks]
