"""What the audience is asked about a match. The answers are kept elsewhere, and never come here."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any, Literal

from games.contract import AnyGame, Fact
from games.seats import SEATS, Pair, Seat, leader

Choice = Literal["red", "blue", "tie"]
CHOICES: tuple[Choice, ...] = (*SEATS, "tie")


@dataclass(frozen=True)
class Question:
    """Who wins the match, or who takes one deal of a turn. All of it is public."""

    match_id: str
    deal: int = 0
    """Counts the match's deals, voided ones too, so no id is used twice. 0 asks about the match."""
    turn: int = 0
    opened_at: int = 0
    result: Choice | None = None
    can_tie: bool = True

    @property
    def id(self) -> str:
        return f"{self.match_id}.q{self.deal}"

    @property
    def about(self) -> Literal["match", "turn"]:
        return "turn" if self.deal else "match"

    @property
    def choices(self) -> tuple[Choice, ...]:
        return CHOICES if self.deal and self.can_tie else SEATS


def result_of_turn(game: AnyGame, state: Any, facts: Iterable[Fact]) -> Choice:
    """The `winner` of the game's result fact. If it names none, the seat that gained more."""
    for fact in facts:
        if game.terms.facts.get(fact.kind) == "result" and "winner" in fact.data:
            return _choice(fact.data["winner"])
    before, after = (
        game.commentary.standing(game.rules.view(each, "house"))
        for each in (game.rules.void(state) or state, state)
    )
    return _choice(leader(Pair.of(lambda seat: after[seat] - before[seat])))


def _choice(winner: Seat | None) -> Choice:
    return winner if winner in SEATS else "tie"
