"""What the screens may know of a stage's audience, and what one guest may know of themselves.

These are the only readers of an open question's answers. They give out how many there are, a
guest's own, and the split once no contestant can act on it.
"""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import islice, takewhile
from typing import NamedTuple

from django.db.models import Count

from showrunner.audience import guests, playing, scores
from showrunner.audience.models import Answer
from showrunner.audience.scores import Place
from showrunner.engine.questions import CHOICES, Question
from showrunner.engine.view import MatchView
from showrunner.models import Stage

LEADERS = 10


class Standing(NamedTuple):
    """How a guest is doing. It names nobody, and many guests have the same."""

    points: int
    rank: int
    is_approved: bool
    is_playing: bool
    on_last_turn: str | None
    on_winner: str | None
    """Their answers to `GuestViews.last_turn` and `GuestViews.winner`."""


class GuestView(NamedTuple):
    name: str
    answer: str | None
    """To the open question, or else to the one on the turn that is on show."""
    standing: Standing


@dataclass(frozen=True)
class AudienceView:
    """Each part is read when it is first asked for, so a stage with no audience makes no query."""

    stage: Stage
    match: MatchView | None

    @property
    def is_open(self) -> bool:
        """Whether guests may join."""
        return guests.unless_joinable(self.stage) is None

    @property
    def guests(self) -> tuple[Place, ...]:
        return scores.guests(self.stage)

    @property
    def waiting(self) -> int:
        """How many names the host has still to approve."""
        return sum(not each.is_approved for each in self.guests)

    def arrivals(self, most: int) -> list[Place]:
        """The latest whose names may be shown, newest first."""
        return list(islice((each for each in reversed(self.guests) if each.is_approved), most))

    @property
    def question(self) -> Question | None:
        return self.match.open_question if self.match and self.stage.audience_open else None

    @property
    def answered(self) -> int | None:
        return _counts(self.question.id, self._version).total() if self.question else None

    @property
    def locked_question(self) -> Question | None:
        """The question on the turn on show, once no contestant can act in that turn."""
        match = self.match
        if not (self.stage.audience_code and match and match.questions and match.is_dealt):
            return None
        question = match.questions[-1]
        return question if match.cue == "reveal" or question.result or match.ended else None

    @cached_property
    def split(self) -> dict[str, int] | None:
        if self.locked_question is None:
            return None
        counts = _counts(self.locked_question.id, self._version)
        return {choice: counts[choice] for choice in CHOICES}

    @property
    def has_split(self) -> bool:
        """Whether there is a split, with somebody's answer in it."""
        return bool(self.split and any(self.split.values()))

    @property
    def is_split_on_air(self) -> bool:
        """Not while the cards wait for the guests, who would only copy the room."""
        return self.has_split and not (self.match and self.match.is_waiting_for_guests)

    @cached_property
    def places(self) -> Mapping[str, Place]:
        return scores.places(self.stage, self.match)

    @property
    def leaders(self) -> list[Place]:
        return list(islice(self.places.values(), LEADERS))

    @property
    def champions(self) -> list[Place]:
        """All who share the lead. Nobody, until a point is scored."""
        return list(takewhile(lambda place: place.rank == 1 and place.points, self.places.values()))

    @cached_property
    def shown_ranks(self) -> dict[str, int]:
        return scores.shown_ranks(self.stage)

    def answer_of(self, guest_id: str) -> str | None:
        """To the open question."""
        return self._answers(self.question.id).get(guest_id) if self.question else None

    def _answers(self, question: str) -> Mapping[str, str]:
        return _answers(question, self._version)

    @property
    def _version(self) -> int:
        """Of the answers, which a guest's removal changes too."""
        return self.stage.guests_version + self.stage.answers_version


class GuestViews:
    """Reads what every guest's own view needs at once, so that `get` makes no query."""

    def __init__(self, audience: AudienceView) -> None:
        match, asked = audience.match, audience.question or audience.locked_question
        results = {each.question: each for each in scores.results_of(match)} if match else {}
        self.winner = results.pop(Question(match.id).id, None) if match else None
        self.last_turn = next(reversed(results.values()), None)
        self._answers = audience._answers(asked.id) if asked else {}
        self._on_last_turn, self._on_winner = (
            audience._answers(result.question) if result else {}
            for result in (self.last_turn, self.winner)
        )
        self._playing, self._places = playing.on(audience.stage), audience.places

    def get(self, guest_id: str) -> GuestView | None:
        """None for a guest who has been removed."""
        if (place := self._places.get(guest_id)) is None:
            return None
        standing = Standing(
            place.points,
            place.rank,
            place.is_approved,
            self._playing.includes(place.name_key, place.contestant_id),
            self._on_last_turn.get(guest_id),
            self._on_winner.get(guest_id),
        )
        return GuestView(place.name, self._answers.get(guest_id), standing)


@lru_cache(maxsize=16)
def _answers(question: str, version: int) -> dict[str, str]:
    """By guest."""
    return dict(Answer.objects.filter(question=question).values_list("guest_id", "choice"))


@lru_cache(maxsize=16)
def _counts(question: str, version: int) -> Counter[str]:
    """Counted by the database, since a tap's frames wait for it."""
    answers = Answer.objects.filter(question=question)
    return Counter(dict(answers.values_list("choice").annotate(Count("id"))))
