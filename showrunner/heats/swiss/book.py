"""`Book` is the heats' present state, worked out from their chain and their matches' results."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Literal

from games import catalogue
from games.contract import AnyGame, Data
from games.seats import Pair
from showrunner.engine.chain import Entry
from showrunner.engine.replay import BAD_DATA_ERRORS, Diverged
from showrunner.heats.swiss import standings
from showrunner.heats.swiss.standings import Meeting, Standing
from showrunner.tournaments.knockout.book import Result

FEWEST, MOST = 3, 128
MOST_ROUNDS = 20

State = Literal["playing", "sitting_out", "left"]
STATES: Mapping[str, State] = {"play": "playing", "sit_out": "sitting_out", "leave": "left"}
"""By the action, and the kind of entry, that brings it about."""


@dataclass(frozen=True)
class Entrant:
    number: int
    name: str
    state: State = "playing"
    guest_id: str | None = None
    contestant_id: int | None = None


@dataclass(frozen=True)
class Table:
    round: int
    number: int
    pair: Pair[int]
    match_id: str
    stage_id: str
    result: Result

    @property
    def is_over(self) -> bool:
        return self.result.ended is not None


@dataclass(frozen=True)
class Round:
    number: int
    tables: tuple[Table, ...]
    bye: int | None
    paired: Entry

    @property
    def is_over(self) -> bool:
        return all(table.is_over for table in self.tables)


class Book:
    def __init__(
        self,
        entries: Iterable[Entry],
        results: Mapping[str, Result],
        people: Mapping[int, Data] | None = None,
    ) -> None:
        """`people` has, by number, the entrants' fields that their guests and contestants give."""
        self.entries, self.results, self.people = list(entries), results, people or {}
        self.set_up: Data = {}
        self.entrants: list[Entrant] = []
        self.rounds: list[Round] = []
        self.length = 0
        """How many rounds there are to be."""
        self.draw: list[int] = []
        """Every number that an entrant may have. Of two who are level, the earlier goes above."""
        self.finalists: list[int] = []
        for entry in self.entries:
            try:
                self._read(entry)
            except BAD_DATA_ERRORS as error:
                raise Diverged(entry.seq, "its data is not that of such an entry") from error
        self.entrants = [replace(e, **self.people.get(e.number, {})) for e in self.entrants]

    @property
    def game(self) -> AnyGame:
        return catalogue()[self.set_up["game"]]

    @property
    def options(self) -> Data:
        """As a match stores them."""
        options: Data = self.set_up["options"]
        return options

    @property
    def tables(self) -> tuple[Table, ...]:
        """Those of the round in hand."""
        return self.rounds[-1].tables if self.rounds else ()

    @property
    def is_playing(self) -> bool:
        return not all(table.is_over for table in self.tables)

    @property
    def has_rounds_to_come(self) -> bool:
        return len(self.rounds) < self.length and not self.finalists

    @property
    def is_finished(self) -> bool:
        return not (self.has_rounds_to_come or self.is_playing)

    @cached_property
    def meetings(self) -> list[Meeting]:
        """Byes too. A table that is not over has no winner yet."""
        tables = (table for each in self.rounds for table in each.tables)
        met = [Meeting(t.pair.red, t.pair.blue, t.result.winner) for t in tables]
        byes = [Meeting(each.bye, None, "red") for each in self.rounds if each.bye is not None]
        return met + byes

    @cached_property
    def standings(self) -> list[Standing]:
        drawn = [n for n in self.draw or range(MOST) if n < len(self.entrants)]
        return standings.rank(drawn, self.meetings)

    @property
    def contenders(self) -> list[Entrant]:
        """For the finale: all who have not left, best first."""
        ranked = (self.entrants[row.entrant] for row in self.standings)
        return [each for each in ranked if each.state != "left"]

    def table_of(self, number: int) -> Table | None:
        return next((table for table in self.tables if number in tuple(table.pair)), None)

    def _read(self, entry: Entry) -> None:
        data = entry.data
        match entry.kind:
            case "heats":
                self.set_up, self.length = data, data["rounds"]
            case "rounds":
                self.length = data["rounds"]
            case "entered":
                first = len(self.entrants)
                self.entrants += [Entrant(n, name) for n, name in enumerate(data["names"], first)]
            case "drawn":
                self.draw = list(data["order"])
            case "paired":
                self.rounds.append(self._round(entry))
            case "finale":
                self.finalists = list(data["entrants"])
            case kind if kind in STATES:
                number = data["entrant"]
                self.entrants[number] = replace(self.entrants[number], state=STATES[kind])

    def _round(self, entry: Entry) -> Round:
        number = entry.data["round"]
        tables = tuple(
            Table(number, n, Pair(*t["pair"]), t["match"], t["stage"], self.results[t["match"]])
            for n, t in enumerate(entry.data["tables"], 1)
        )
        return Round(number, tables, entry.data["bye"], entry)
