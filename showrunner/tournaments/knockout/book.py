"""`Book` is a tournament's present state, worked out from its chain and its matches' results."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from functools import cached_property

from games import catalogue
from games.contract import AnyGame, Data, Names
from games.seats import Pair, Seat
from showrunner.engine.chain import Entry
from showrunner.engine.replay import BAD_DATA_ERRORS, Diverged
from showrunner.tournaments.knockout import forecast
from showrunner.tournaments.knockout.bracket import (
    Attempt,
    Bracket,
    Entrant,
    State,
    Tie,
    build,
    fields,
    place,
)
from showrunner.tournaments.knockout.forecast import Timing
from showrunner.tournaments.knockout.plans import Plan

_RULINGS: Mapping[str, State] = {
    "walkover": "walkover",
    "voided": "voided",
    "corrected": "corrected",
}


@dataclass(frozen=True)
class Result:
    """How far a match has got."""

    names: Names
    started: int | None = None
    ended: int | None = None
    winner: str = ""
    reason: str = ""

    @property
    def state(self) -> State:
        if self.ended is None:
            return "lobby" if self.started is None else "playing"
        return "drawn" if self.winner == "draw" else "played" if self.winner else "abandoned"

    @property
    def seat(self) -> Seat | None:
        return "red" if self.winner == "red" else "blue" if self.winner == "blue" else None


class Book:
    def __init__(self, entries: Iterable[Entry], results: Mapping[str, Result]) -> None:
        self.entries = list(entries)
        self.results = results
        self.entrants: list[Entrant] = []
        self.is_seeded = self.has_third_place = False
        self.shuffles: list[Entry] = []
        self.slots: list[int | None] = []
        self.attempts: dict[str, Attempt] = {}
        self.calls: list[Data] = []
        """Each match that was put on a stage, since the last set-up or reset."""
        self._plans: dict[int, Plan] = {}
        self._drawn_games: dict[int, str] = {}
        for entry in self.entries:
            try:
                self._read(entry)
            except BAD_DATA_ERRORS as error:
                raise Diverged(entry.seq, "its data is not that of such an entry") from error

    @property
    def is_drawn(self) -> bool:
        return bool(self.slots)

    @property
    def fields(self) -> list[int]:
        return fields(len(self.entrants))

    @cached_property
    def bracket(self) -> Bracket:
        """Before the draw the bracket has the right shape, with entrants in placeholder slots."""
        slots = self.slots or place(range(len(self.entrants)))
        entrants = [None if number is None else self.entrants[number] for number in slots]
        return build(entrants, self.attempts, third_place=self.has_third_place)

    @property
    def has_begun(self) -> bool:
        """Something has been played or ruled that still counts."""
        return any(tie.has_begun or tie.state == "walkover" for tie in self.bracket.ties)

    @property
    def stale_lobbies(self) -> list[Attempt]:
        """Matches that wait on a stage for a tie which has since changed."""
        counted = {
            t.attempt.match_id for t in self.bracket.ties if t.attempt and t.state == "lobby"
        }
        lobbies = (
            self._attempt(entry.data)
            for entry in self.entries
            if entry.kind == "called" and entry.data["match"] not in counted
        )
        return [attempt for attempt in lobbies if attempt.state == "lobby"]

    @property
    def timings(self) -> list[Timing]:
        found = ((call, self.results[call["match"]]) for call in self.calls)
        return [
            Timing(
                call["match"],
                call["stage"],
                call["game"],
                call["length_ms"],
                result.started,
                result.ended,
                is_whole=result.reason not in ("forfeit", "abandoned", "set_aside"),
            )
            for call, result in found
            if result.started is not None
        ]

    def plan(self, field: int) -> Plan:
        return self._plans[field]

    def game(self, field: int) -> AnyGame | None:
        """None while the round's game is still to be drawn."""
        name = self.plan(field).game or self._drawn_games.get(field)
        return catalogue()[name] if name else None

    def finish(self, stages: int, now: int) -> int:
        """When the last match should end."""
        timings = self.timings

        def length_ms(tie: Tie) -> float:
            plan, game = self.plan(tie.round), self.game(tie.round)
            return forecast.length_ms(plan, game, timings)

        return forecast.finish(self.bracket, length_ms, timings, stages, now)

    def _read(self, entry: Entry) -> None:
        data = entry.data
        match entry.kind:
            case "set_up":
                self.entrants = [Entrant(n, **each) for n, each in enumerate(data["entrants"])]
                self.is_seeded, self.has_third_place = data["seeded"], data["third_place"]
                self.shuffles, self.slots, self._drawn_games = [], [], {}
                self.attempts, self.calls = {}, []
            case "shuffle":
                self.shuffles.append(entry)
            case "planned":
                self._plans |= dict.fromkeys(data["rounds"], Plan(**data["plan"]))
            case "drawn":
                self.slots = list(data["slots"])
                self._drawn_games = dict(zip(self.fields, data["games"], strict=True))
            case "latecomer":
                self.slots[data["slot"]] = len(self.entrants)
                self.entrants.append(Entrant(len(self.entrants), **data["entrant"]))
            case "called":
                self.calls.append(data)
                self.attempts[data["tie"]] = self._attempt(data)
                self._follow_renames(data)
            case "dry_run" | "reset":
                self.attempts, self.calls = {}, []
            case kind if kind in _RULINGS:
                self.attempts[data["tie"]] = Attempt(
                    Pair(*data["pair"]), _RULINGS[kind], data["winner"], data["match"]
                )

    def _attempt(self, call: Data) -> Attempt:
        result = self.results[call["match"]]
        return Attempt(Pair(*call["pair"]), result.state, result.seat, call["match"], call["stage"])

    def _follow_renames(self, call: Data) -> None:
        """A name that the host corrected on the stage stays corrected for later rounds."""
        names = self.results[call["match"]].names
        for number, called, name in zip(call["pair"], call["names"], names, strict=True):
            if name != called:
                self.entrants[number] = replace(self.entrants[number], on_air=name)
