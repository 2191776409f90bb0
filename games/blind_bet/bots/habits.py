"""How the opponent bets, learned from the settled turns of this match.

An opponent bets on the card that they can see, which is the bot's own. Each wager is taken as the
answers to three questions: fold? if not, go all-in? if not, put in more than they must? A *habit*
is the chance of a yes for each card in sight. It is the average of a family of curves, weighted by
Bayes' rule on the answers so far.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from enum import Enum, auto
from functools import cache

import numpy as np
from numpy.typing import NDArray

from games.blind_bet.bots.counting import BLIND_CARDS
from games.blind_bet.state import BET_SIZES, Turn, Wager
from games.seats import Seat, other

Floats = NDArray[np.float64]


class Reply(Enum):
    FOLD = auto()
    STAY = auto()
    """A call, or the least opening bet."""
    PRESS = auto()
    """Any more than that, short of all-in."""
    SHOVE = auto()


class Question(Enum):
    """A value is the card in sight at which an unknown opponent's answer is assumed to change."""

    FOLDS_AT_ONCE = 12.0
    FOLDS_TO_ONE = 11.0
    FOLDS_TO_A_FEW = 8.0
    FOLDS_TO_MANY = 5.0
    STOPS_SHORT_OF_ALL_IN = 2.0
    ONLY_STAYS = 4.0


CARDS = np.array(BLIND_CARDS)
SLIPS = 0.02
"""How often even the strictest opponent is expected to break a habit."""
TURNING_POINTS = np.tile(np.arange(0.5, len(CARDS) + 1), 2)
SOFTNESS = np.repeat([0.2, 1.5], len(CARDS) + 1)
CARELESS_RATES = np.linspace(0, 1, 6)
CURVES = SLIPS + (1 - 2 * SLIPS) * np.vstack(
    [
        1 / (1 + np.exp((TURNING_POINTS[:, None] - CARDS) / SOFTNESS[:, None])),
        np.outer(CARELESS_RATES, np.ones(len(CARDS))),
    ]
)
"""Sharp and soft steps up at every card, then flat lines for those who ignore the card."""
CARELESS = 0.25
"""The weight of the flat lines, before any answer."""
DOUBT = 3.0
"""How many cards away from its `Question`'s value a turning point may well be."""


class Habits:
    def __init__(self, history: Sequence[Turn], opponent: Seat) -> None:
        self._opponent = opponent
        answers: dict[Question, list[tuple[int, bool]]] = defaultdict(list)
        for turn in history:
            for facing, reply in self._replies(turn.wagers):
                for question, yes in _answers(facing)[reply].items():
                    answers[question].append((turn.blind[other(opponent)], yes))
        self._habits = {question: _habit(question, answers[question]) for question in Question}

    def replies_to(self, facing: Wager | None) -> dict[Reply, Floats]:
        """The chance of each reply, for each card that the opponent may be looking at."""
        return {
            reply: np.prod([self._chance(*answer) for answer in answers.items()], axis=0)
            for reply, answers in _answers(facing).items()
        }

    def likelihood(self, wagers: Sequence[Wager]) -> Floats:
        """The chance of the opponent's part in `wagers`, for each card."""
        chances = np.ones(len(CARDS))
        for facing, reply in self._replies(wagers):
            chances *= self.replies_to(facing)[reply]
        return chances

    def _chance(self, question: Question, yes: bool) -> Floats:
        return self._habits[question] if yes else 1 - self._habits[question]

    def _replies(self, wagers: Sequence[Wager]) -> Iterator[tuple[Wager | None, Reply]]:
        for facing, wager in zip((None, *wagers), wagers, strict=False):
            if wager.seat == self._opponent:
                yield facing, _reply(wager)


def _reply(wager: Wager) -> Reply:
    if wager.type == "fold":
        return Reply.FOLD
    if wager.type == "call" or (wager.type == "bet" and wager.amount == min(BET_SIZES)):
        return Reply.STAY
    return Reply.SHOVE if wager.all_in else Reply.PRESS


@cache
def _answers(facing: Wager | None) -> dict[Reply, dict[Question, bool]]:
    """Each reply that `facing` allows, as answers. A higher card always makes a yes likelier."""
    folds = _fold_question(facing)
    if facing and facing.all_in:
        return {Reply.FOLD: {folds: True}, Reply.STAY: {folds: False}}
    short, stays = Question.STOPS_SHORT_OF_ALL_IN, Question.ONLY_STAYS
    return {
        Reply.FOLD: {folds: True},
        Reply.STAY: {folds: False, short: True, stays: True},
        Reply.PRESS: {folds: False, short: True, stays: False},
        Reply.SHOVE: {folds: False, short: False},
    }


def _fold_question(facing: Wager | None) -> Question:
    if facing is None:
        return Question.FOLDS_AT_ONCE
    if facing.amount == min(BET_SIZES):
        return Question.FOLDS_TO_ONE
    return Question.FOLDS_TO_A_FEW if facing.amount <= max(BET_SIZES) else Question.FOLDS_TO_MANY


def _habit(question: Question, answers: list[tuple[int, bool]]) -> Floats:
    weights = _prior(question)
    for card, yes in answers:
        chances = CURVES[:, BLIND_CARDS.index(card)]
        weights = weights * (chances if yes else 1 - chances)
        weights /= weights.sum()
    return weights @ CURVES


@cache
def _prior(question: Question) -> Floats:
    steps = np.exp(-0.5 * ((TURNING_POINTS - question.value) / DOUBT) ** 2)
    flats = np.full(len(CARELESS_RATES), CARELESS / len(CARELESS_RATES))
    return np.concatenate([(1 - CARELESS) * steps / steps.sum(), flats])
