"""Storing guests' answers.

A room answers faster than a disk commits, and each commit holds up the stage's taps. So the first
answer waits a moment for others, and its thread then checks and stores them all together.
"""

import threading
import time
from collections import defaultdict
from dataclasses import dataclass

from games.contract import Data
from games.refusals import Illegal, Malformed, Refusal, Stale
from games.words import _
from showrunner.audience import guests, playing
from showrunner.audience.locking import locked
from showrunner.audience.models import Answer, Guest
from showrunner.engine import fields
from showrunner.engine.chain import digest
from showrunner.engine.match import Match
from showrunner.engine.questions import CHOICES, Question
from showrunner.lib import arrivals, names
from showrunner.models import Stage

BETWEEN_COMMITS_SECONDS = 0.08
FULL_BATCH = 32
"""So many are stored at once, with no more waiting."""
REMEMBERED_IDS = 20
"""For each guest and question."""

one_at_a_time = threading.Condition()
"""Held for the whole of an answer's request, but for its wait. Every busy thread slows a tap."""


@dataclass
class Stored:
    guest_id: str
    stage: Stage
    """As the commit left it."""


@dataclass
class _Request:
    stage_id: str
    key: str
    """As `Guest.key` has it."""
    args: Data
    outcome: Stored | Exception | None = None


_waiting: list[_Request] = []
_last_commit = 0.0


def predict(stage_id: str, key: str, args: Data) -> Stored:
    """Returns once the answer is stored for good, or raises a refusal."""
    request = _Request(stage_id, digest(key), args)
    with one_at_a_time:
        _waiting.append(request)
        if len(_waiting) == 1:
            _gather_and_store()
        elif len(_waiting) == FULL_BATCH:
            one_at_a_time.notify_all()
        one_at_a_time.wait_for(lambda: request.outcome)
        arrivals.give_way()
    if isinstance(request.outcome, Exception):
        raise request.outcome
    assert request.outcome
    return request.outcome


def withdraw_contestants(stage: Stage, match: Match) -> None:
    """A guest who has just been given a seat loses their answers that are still undecided."""
    undecided = [Question(match.id).id, stage.question]
    theirs = Answer.objects.filter(guest__name_key__in=[names.key(name) for name in match.names])
    if theirs.filter(question__in=undecided).delete()[0]:
        stage.answers_version += 1


def _gather_and_store() -> None:
    global _last_commit
    due = _last_commit + BETWEEN_COMMITS_SECONDS
    one_at_a_time.wait_for(lambda: len(_waiting) >= FULL_BATCH, due - time.perf_counter())
    arrivals.give_way()
    _last_commit, by_stage = time.perf_counter(), defaultdict(list)
    for request in _waiting:
        by_stage[request.stage_id].append(request)
    _waiting.clear()
    for stage_id, requests in by_stage.items():
        try:
            _store(stage_id, requests)
        except Exception as error:
            for request in requests:
                request.outcome = error
    one_at_a_time.notify_all()


def _store(stage_id: str, requests: list[_Request]) -> None:
    keys = {request.key for request in requests}
    if not Guest.objects.filter(key__in=keys, stage=stage_id).exists():
        raise guests.NotAGuest  # before the lock, which strangers must not be able to take
    with locked(stage_id) as stage:
        batch = _Batch(stage, keys)
        for request in requests:
            try:
                request.outcome = Stored(batch.take(request.key, request.args), stage)
            except Refusal as refusal:
                request.outcome = refusal
        batch.save()


class _Batch:
    def __init__(self, stage: Stage, keys: set[str]) -> None:
        self._stage = stage
        found = stage.guests.none() if stage.closed else stage.guests.filter(key__in=keys)
        self._guests = {guest.key: guest for guest in found}
        self._sent: dict[str, dict[str, list[list[str]]]] = defaultdict(dict)
        """`Answer.sent` in this match, by guest and question."""
        earlier = Answer.objects.filter(guest__in=self._guests.values(), match=stage.shown_match_id)
        for guest_id, question, sent in earlier.values_list("guest_id", "question", "sent"):
            self._sent[guest_id][question] = sent
        self._answers: dict[str, Answer] = {}

    def take(self, key: str, args: Data) -> str:
        """The id of the guest whose answer it is."""
        stage, guest = self._stage, self._guests.get(key)
        if guest is None:
            raise guests.NotAGuest
        question, choice, id_ = _read(args)
        if self._is_repeat(guest.id, question, choice, id_):
            return guest.id
        if not stage.audience_open:
            raise Illegal(_("This stage is not open to guests just now."))
        if question != stage.question:
            raise Stale(_("Too late: that question has closed."))
        if question == (who_wins := Question(stage.shown_match_id or "")).id:
            fields.read_choice(choice, "answer", who_wins.choices)
        if playing.on(stage).includes(guest.name_key, guest.contestant_id):
            raise Illegal(_("Contestants do not predict their own match."))
        sent = self._sent[guest.id].setdefault(question, [])
        if id_:
            sent.append([id_, choice])
        self._answers[guest.id] = Answer(
            guest_id=guest.id,
            match_id=stage.shown_match_id,
            question=question,
            choice=choice,
            sent=sent[-REMEMBERED_IDS:],
        )
        return guest.id

    def save(self) -> None:
        if self._answers:
            Answer.objects.bulk_create(
                self._answers.values(),
                update_conflicts=True,
                unique_fields=["question", "guest"],
                update_fields=["choice", "sent"],
            )
            self._stage.answers_version += 1

    def _is_repeat(self, guest_id: str, question: str, choice: str, id_: str | None) -> bool:
        for its_question, sent in self._sent[guest_id].items():
            for its_id, its_choice in sent:
                if its_id == id_ and (its_question, its_choice) != (question, choice):
                    raise Illegal(_("That id was already used for another action."))
                if its_id == id_:
                    return True
        return False


def _read(args: Data) -> tuple[str, str, str | None]:
    question = fields.read_token(args.get("question"), "question")
    if question is None:
        raise Malformed(_("%(field)s is missing.", field="question"))
    choice = fields.read_choice(args.get("answer"), "answer", CHOICES)
    id_ = fields.read_token(args.get("id"), "id")
    # A digest, since PostgreSQL's JSON cannot hold every string, and would fail the whole batch.
    return question, choice, id_ and digest(id_)[:16]
