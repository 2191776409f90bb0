"""`Book` is a tournament's present state, worked out from its chain and its matches' results."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from functools import cached_property

from games import catalogue
from games.contract import AnyGame, Data
from games.seats import Pair, Seat
from showrunner.engine.chain import Entry
from showrunner.engine.replay import BAD_DATA_ERRORS, Diverged
from showrunner.tournaments.knockout import forecast
from showrunner.tournaments.knockout.bracket import (
    MOST,
    Attempt,
    Bracket,
    Entrant,
    State,
    Tie,
    build,
    fields,
    numbered,
    place,
)
from showrunner.tournaments.knockout.forecast import Timing
from showrunner.tournaments.knockout.plans import Plan
from showrunner.tournaments.knockout.titles import recorded_number

_RULINGS: Mapping[str, State] = {
    "walkover": "walkover",
    "voided": "voided",
    "corrected": "corrected",
}
_ID_LENGTH = 16


@dataclass(frozen=True)
class Result:
    """How far a match has got."""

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


@dataclass(frozen=True)
class Ruling:
    """The latest entry that ruled on a result, and what it comes to now."""

    entry: Entry
    state: State
    winner: Seat | None


class Book:
    def __init__(
        self,
        entries: Iterable[Entry],
        results: Mapping[str, Result],
        people: Mapping[int, Data] | None = None,
    ) -> None:
        """`people` has, by number, the entrants' fields that their contestants now give."""
        self.entries = list(entries)
        self.results = results
        self.entrants: list[Entrant] = []
        self.is_seeded = self.is_by_places = self.has_third_place = False
        self.shuffles: list[Entry] = []
        self.slots: list[int | None] = []
        self.attempts: dict[str, Attempt] = {}
        self.calls: list[Data] = []
        """Each match that was put on a stage, since the last set-up or reset."""
        self.dry_run_latecomers: list[Entrant] = []
        self.is_dry_run = False
        self.paced_from = MOST
        """As the host chose at set-up. 1.0.0 recorded none, and paced every round alike."""
        self._numbers: dict[str, int | None] = {}
        self._ruled: dict[str, Entry] = {}
        self._plans: dict[int, Plan] = {}
        self._drawn_games: dict[int, str] = {}
        for entry in self.entries:
            try:
                self._read(entry)
            except BAD_DATA_ERRORS as error:
                raise Diverged(entry.seq, "its data is not that of such an entry") from error
        now = people or {}
        self.entrants = [replace(each, **now.get(each.number, {})) for each in self.entrants]

    @property
    def is_drawn(self) -> bool:
        return bool(self.slots)

    @property
    def contestant_ids(self) -> list[int]:
        return [each.contestant_id for each in self.entrants if each.contestant_id]

    @property
    def fields(self) -> list[int]:
        return fields(len(self.entrants))

    @cached_property
    def bracket(self) -> Bracket:
        """Before the draw the bracket has the right shape, with entrants in placeholder slots."""
        slots = self.slots or place(range(len(self.entrants)))
        entrants = [None if number is None else self.entrants[number] for number in slots]
        return build(
            entrants, self.attempts, third_place=self.has_third_place, numbers=self._numbers
        )

    @property
    def has_begun(self) -> bool:
        """Something has been played or ruled that still counts."""
        return any(tie.has_begun or tie.state == "walkover" for tie in self.bracket.ties)

    @property
    def rulings(self) -> dict[str, Ruling]:
        """By `Attempt.result_id`. A ruling that no longer counts in the bracket is a void."""
        counted = {tie.attempt.result_id for tie in self.bracket.ties if tie.attempt}
        return {
            id_: Ruling(entry, _RULINGS[entry.kind], entry.data["winner"])
            if id_ in counted
            else Ruling(entry, "voided", None)
            for id_, entry in self._ruled.items()
        }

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

    def called_as(self, tie: Tie) -> int | None:
        """The tie's number, if it has ever been called."""
        return self._numbers.get(tie.key)

    def as_next(self, tie: Tie) -> Tie:
        """The tie with the number that it takes if it is called now, perhaps out of turn."""
        return numbered([tie], self._numbers)[0]

    def plan(self, field: int) -> Plan:
        return self._plans[field]

    def game_name(self, field: int) -> str | None:
        """None while the round's game is still to be drawn."""
        return self.plan(field).game or self._drawn_games.get(field)

    def game(self, field: int) -> AnyGame | None:
        name = self.game_name(field)
        return catalogue()[name] if name else None

    def lengths_ms(self, *, has_guests: bool = False) -> dict[int, float]:
        """How long a match should take in each round. Bots say nothing of people's pace."""
        timings = () if self.is_dry_run else self.timings
        return {
            n: forecast.length_ms(self.plan(n), self.game(n), timings, has_guests=has_guests)
            for n in self.fields
        }

    def finish(self, stages: int, now: int, *, has_guests: bool = False) -> int:
        """When the last match should end."""
        lengths = self.lengths_ms(has_guests=has_guests)
        return forecast.finish(
            self.bracket, lambda tie: lengths[tie.round], self.timings, stages, now
        )

    def _read(self, entry: Entry) -> None:
        data = entry.data
        match entry.kind:
            case "set_up":
                self.entrants = [Entrant(n, **each) for n, each in enumerate(data["entrants"])]
                self.is_seeded, self.has_third_place = data["seeded"], data["third_place"]
                self.is_by_places = data.get("by_places", False)
                self.shuffles, self.slots, self._drawn_games = [], [], {}
                self._start_again()
            case "shuffle":
                self.shuffles.append(entry)
            case "planned":
                self._plans |= dict.fromkeys(data["rounds"], Plan(**data["plan"]))
                self.paced_from = data.get("paced_from", self.paced_from)
            case "drawn":
                self.slots = list(data["slots"])
                self._drawn_games = dict(zip(self.fields, data["games"], strict=True))
            case "latecomer":
                self.slots[data["slot"]] = len(self.entrants)
                self.entrants.append(Entrant(len(self.entrants), **data["entrant"]))
                if self.is_dry_run:
                    self.dry_run_latecomers.append(self.entrants[-1])
            case "called":
                self.calls.append(data)
                self.attempts[data["tie"]] = self._attempt(data)
                self._numbers.setdefault(data["tie"], recorded_number(data))
            case "dry_run":
                self._start_again()
                self.is_dry_run = True
            case "reset":
                # 1.0.0 recorded no `withdrawn`, and its dry runs' latecomers stayed to play.
                staying = len(self.entrants) - len(data.get("withdrawn", ()))
                del self.entrants[staying:]
                self.slots = [None if (n or 0) >= staying else n for n in self.slots]
                self._start_again()
            case kind if kind in _RULINGS:
                self._rule(entry)

    def _start_again(self) -> None:
        self.attempts, self.calls, self._numbers = {}, [], {}
        self.dry_run_latecomers, self.is_dry_run = [], False

    def _rule(self, entry: Entry) -> None:
        data = entry.data
        pair, before = Pair(*data["pair"]), self.attempts.get(data["tie"])
        id_ = before.result_id if before and before.pair == pair else entry.hash[:_ID_LENGTH]
        state = _RULINGS[entry.kind]
        self.attempts[data["tie"]] = Attempt(pair, state, data["winner"], data["match"], None, id_)
        self._ruled[id_] = entry

    def _attempt(self, call: Data) -> Attempt:
        id_, result = call["match"], self.results[call["match"]]
        return Attempt(Pair(*call["pair"]), result.state, result.seat, id_, call["stage"], id_)
