"""A match at one moment. It holds every secret, so screens get a view of it instead."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, Literal

from games.contract import AnyGame, Data, Names, Outcome, Phase, Prompt, Rules
from games.seats import Pair, Seat
from showrunner.engine.clock import Clock
from showrunner.engine.questions import Question
from showrunner.engine.setup import Setup

PauseCause = Literal["host", "correction", "overdue", "away", "idle", "covered"]


@dataclass(frozen=True)
class Command:
    type: str
    actor: str
    """A role, `clock` or `system`."""
    args: Data = field(default_factory=dict)
    by: str | None = None
    """The host's account, or `bot`."""
    device: str | None = None
    id: str | None = None
    prompt: str | None = None
    as_of: int | None = None
    """The time at which to read the clock, if an outage or a queue delayed the command."""


@dataclass(frozen=True)
class Undo:
    """A move that can still be taken back, and the state before it."""

    seat: Seat
    move: str
    state: Any


@dataclass(frozen=True)
class Match:
    id: str
    setup: Setup
    names: Names
    state: Any
    prompt: Prompt
    host_paced: bool
    funds: Pair[int]
    """What each seat has left to spend on hints."""
    ready: Pair[bool]

    started: bool = False
    outcome: Outcome | None = None
    pause: PauseCause | None = None
    held: bool = False

    decision: int = 1
    """Counts the prompts, so that no prompt's id is ever reused."""
    opened_at: int = 0
    """When the decision was opened or resumed. A bot's pause runs from here."""
    clock: Clock | None = None
    commitment: str | None = None

    undo: tuple[Undo, ...] = ()
    hints: Pair[int | None] = Pair(None, None)
    private: tuple[Data, ...] = ()
    """The reveals of this turn that were not for everyone."""
    done: Mapping[tuple[str, str | None, str], tuple[object, ...]] = field(default_factory=dict)
    """What each caller's action ids were used for."""
    deals: int = 0
    questions: tuple[Question, ...] = ()
    """One for each turn that has been dealt and not voided."""
    is_waiting_for_guests: bool = False
    """The cards are sealed, and `clock` is what is left of the option `predict_seconds`."""

    @property
    def game(self) -> AnyGame:
        return self.setup.game

    @property
    def rules(self) -> Rules[Any, Any]:
        return self.setup.game.rules

    @property
    def phase(self) -> Phase:
        if self.outcome:
            return "finished"
        return self.prompt.phase if self.started else "lobby"

    @property
    def prompt_id(self) -> str:
        return f"{self.id}.{self.decision}"

    @property
    def is_running(self) -> bool:
        return self.started and not self.outcome and not self.pause

    @property
    def is_final(self) -> bool:
        """Whether the match was forfeited or abandoned, which cannot be corrected."""
        return self.outcome is not None and self.rules.outcome(self.state) is None

    @property
    def open_question(self) -> Question | None:
        if self.outcome:
            return None
        if not self.started:
            return Question(self.id)
        return self.questions[-1] if self.questions and not self.questions[-1].result else None

    @property
    def deadline(self) -> int | None:
        return self.clock.deadline if self.clock else None

    @property
    def bots_to_move(self) -> list[Seat]:
        if not self.is_running:
            return []
        return [seat for seat in self.prompt.moves if self.setup.contestants[seat].bot]

    @property
    def bot_due(self) -> int | None:
        return self.opened_at + self.setup.options["bot_ms"] if self.bots_to_move else None
