"""Guests' points. They are never stored, but follow from the answers and the results that stand.

Each cache's key holds the versions of what it read, so no process can show stale points.
"""

import sys
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from contextlib import suppress
from functools import lru_cache
from typing import NamedTuple

from django.db.models import Exists, OuterRef, QuerySet

from games.seats import SEATS
from games.words import Words
from showrunner import journal
from showrunner.audience.guests import plain_name
from showrunner.audience.models import Answer, Guest, Leaderboard
from showrunner.engine.chain import Head
from showrunner.engine.questions import Question
from showrunner.engine.view import MatchView, view
from showrunner.models import Match, Stage

TURN_POINTS = 100
TIE_POINTS = 300
MATCH_POINTS = 500


class Result(NamedTuple):
    """A question's right answer, and what that is worth."""

    question: str
    choice: str
    points: int


class Place(NamedTuple):
    id: str
    number: int
    name: str
    is_approved: bool
    name_key: str
    contestant_id: int | None
    key: str
    device: str
    points: int = 0
    rank: int = 1
    """1, and the number of guests who have more points."""

    @property
    def label(self) -> Words:
        """The name that everyone else may see."""
        if self.is_approved:
            return Words("%(name)s", {"name": self.name})
        return plain_name(self.number)


def worth(question: Question, choice: str) -> int:
    return _worth_of_turn(choice) if question.about == "turn" else MATCH_POINTS


def guests(stage: Stage) -> tuple[Place, ...]:
    """In the order of joining, with no points."""
    return _guests(stage.id, stage.guests_version) if stage.audience_code else ()


def places(stage: Stage, match: MatchView | None) -> Mapping[str, Place]:
    """By guest's id, best first. `match` is the stage's latest, or None if that has ended."""
    if not stage.audience_code:
        return {}
    by_match = dict(_listed_results(stage.id, stage.version))
    if stage.heats_version:
        by_match |= _results_at_tables(stage.id, stage.version + stage.heats_version)
    if match:
        # From the view, since its row may be ahead of it and would give a result away early.
        by_match[match.id] = results_of(match) if match.purpose == "match" else ()
    results = tuple(result for each in by_match.values() for result in each)
    return _places(stage.id, stage.guests_version, results)


def results_of(match: MatchView) -> tuple[Result, ...]:
    turns = {each.id: each.result for each in match.questions if each.result}
    return tuple(_results(match.id, turns, match.winner, match.ruling))


def shown_ranks(stage: Stage) -> dict[str, int]:
    return Leaderboard.objects.filter(stage=stage).values_list("ranks", flat=True).first() or {}


def keep_shown_ranks(stage: Stage, match: MatchView | None) -> None:
    """Called as the Leaderboard slate goes off air, with the stage as it was until then."""
    ranks = {id_: place.rank for id_, place in places(stage, match).items()}
    Leaderboard(stage_id=stage.id, ranks=ranks).save()


def _worth_of_turn(choice: str) -> int:
    return TIE_POINTS if choice == "tie" else TURN_POINTS


def _results(
    match_id: str, turns: Mapping[str, str], winner: str | None, ruling: str | None
) -> Iterator[Result]:
    for question, choice in turns.items():
        yield Result(question, choice, _worth_of_turn(choice))
    if winner in SEATS and ruling != "walkover":  # which follows a draw or an abandoned match
        yield Result(Question(match_id).id, winner, MATCH_POINTS)


@lru_cache(maxsize=32)
def _listed_results(stage_id: str, version: int) -> dict[str, tuple[Result, ...]]:
    return _results_of_ended(_predicted().filter(stage=stage_id))


@lru_cache(maxsize=8)
def _results_at_tables(stage_id: str, version: int) -> dict[str, tuple[Result, ...]]:
    """Of heats. Points that were won at a table are kept when the host features another."""
    predicted = _predicted().filter(stage__parent=stage_id)
    found = _results_of_ended(predicted)
    for table in Stage.objects.filter(match__in=predicted.filter(ended="")):
        with suppress(journal.Damaged):
            match = journal.load(table.match_id or "", Head(table.length, table.head)).match
            found[match.id] = results_of(view(match, "house"))
    return found


def _predicted() -> QuerySet[Match]:
    was_predicted = Exists(Answer.objects.filter(match=OuterRef("id")))
    return Match.objects.filter(was_predicted, purpose="match").order_by("id")


def _results_of_ended(matches: QuerySet[Match]) -> dict[str, tuple[Result, ...]]:
    ended = matches.exclude(ended="").only("turn_results", "winner", "ruling", "ruled_winner")
    return {
        match.id: tuple(_results(match.id, match.turn_results, match.standing_winner, match.ruling))
        for match in ended
    }


@lru_cache(maxsize=8)
def _guests(stage_id: str, version: int) -> tuple[Place, ...]:
    rows = Guest.objects.filter(stage=stage_id).order_by("number")
    return tuple(Place(*row) for row in rows.values_list(*Place._fields[:-2]))


@lru_cache(maxsize=8)
def _places(stage_id: str, version: int, results: tuple[Result, ...]) -> dict[str, Place]:
    points, with_points = _points(results), defaultdict(list)
    for guest in _guests(stage_id, version):
        with_points[points.get(guest.id, 0)].append(guest)
    found: dict[str, Place] = {}
    for score in sorted(with_points, reverse=True):
        rank = len(found) + 1
        found |= {guest.id: Place._make((*guest[:-2], score, rank)) for guest in with_points[score]}
    return found


@lru_cache(maxsize=8)
def _points(results: tuple[Result, ...]) -> Counter[str]:
    times_right: dict[int, Counter[str]] = defaultdict(Counter)
    for result in results:
        times_right[result.points].update(_who_said(result.question, result.choice))
    points: Counter[str] = Counter()
    for worth, counts in times_right.items():
        points.update({guest_id: worth * times for guest_id, times in counts.items()})
    return points


@lru_cache(maxsize=4096)
def _who_said(question: str, choice: str) -> tuple[str, ...]:
    """A question that has a result has closed for good, so this never changes."""
    answers = Answer.objects.filter(question=question, choice=choice)
    return tuple(map(sys.intern, answers.values_list("guest_id", flat=True)))
