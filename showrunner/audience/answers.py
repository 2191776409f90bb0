"""Storing guests' answers.

A room answers faster than a disk commits, and each commit holds up the stage's taps. So the answers
that are waiting are stored together, by whichever of their threads comes first.
"""

import threading
import time
from collections import defaultdict, deque
from concurrent.futures import Future
from dataclasses import dataclass, field

from games.contract import Data
from games.refusals import Illegal, Malformed, Refusal, Stale, Unknown
from games.words import _
from showrunner.audience.locking import locked
from showrunner.audience.models import Answer
from showrunner.audience.playing import Playing
from showrunner.engine import fields
from showrunner.engine.questions import CHOICES, Question
from showrunner.lib import db
from showrunner.models import Stage

BETWEEN_COMMITS_SECONDS = 0.025
REMEMBERED_IDS = 20
"""For each guest and question."""


@dataclass(frozen=True)
class _Request:
    stage_id: str
    guest_id: str
    question: str
    choice: str
    id: str | None
    outcome: Future[None] = field(default_factory=Future)


_waiting: deque[_Request] = deque()
_storing = threading.Lock()
_next_commit = 0.0


def predict(stage_id: str, guest_id: str, args: Data) -> None:
    """Returns once the answer is stored for good, or raises a refusal."""
    question = fields.read_token(args.get("question"), "question")
    if question is None:
        raise Malformed(_("%(field)s is missing.", field="question"))
    choice = fields.read_choice(args.get("answer"), "answer", CHOICES)
    request = _Request(
        stage_id, guest_id, question, choice, fields.read_token(args.get("id"), "id")
    )
    db.release()  # or the threads that wait here could empty PostgreSQL's pool
    _waiting.append(request)
    with _storing:
        if not request.outcome.done():
            _store_all_waiting()
    request.outcome.result()


def _store_all_waiting() -> None:
    global _next_commit
    time.sleep(max(0, _next_commit - time.monotonic()))
    _next_commit = time.monotonic() + BETWEEN_COMMITS_SECONDS
    by_stage = defaultdict(list)
    while _waiting:
        request = _waiting.popleft()
        by_stage[request.stage_id].append(request)
    for stage_id, requests in by_stage.items():
        try:
            with locked(stage_id) as stage:
                errors = _Batch(stage, requests).store()
        except Exception as error:
            errors = [error] * len(requests)
        for request, its_error in zip(requests, errors, strict=True):
            if its_error:
                request.outcome.set_exception(its_error)
            else:
                request.outcome.set_result(None)


class _Batch:
    def __init__(self, stage: Stage, requests: list[_Request]) -> None:
        self._stage, self._requests = stage, requests
        ids = {request.guest_id for request in requests}
        playing = Playing.of(stage.match_id)
        guests = stage.guests.filter(id__in=ids).values_list("id", "name_key", "contestant_id")
        self._is_playing = {id_: playing.includes(name, person) for id_, name, person in guests}
        earlier = Answer.objects.filter(guest__in=ids, match=stage.match_id)
        self._sent: dict[str, dict[str, list[list[str]]]] = defaultdict(dict)
        """`Answer.sent` in this match, by guest and question."""
        for guest_id, question, sent in earlier.values_list("guest_id", "question", "sent"):
            self._sent[guest_id][question] = sent
        self._answers: dict[str, Answer] = {}

    def store(self) -> list[Exception | None]:
        """Each request's refusal, or None."""
        refusals: list[Exception | None] = []
        for request in self._requests:
            try:
                self._take(request)
                refusals.append(None)
            except Refusal as refusal:
                refusals.append(refusal)
        if self._answers:
            Answer.objects.bulk_create(
                self._answers.values(),
                update_conflicts=True,
                unique_fields=["question", "guest"],
                update_fields=["choice", "sent"],
            )
            self._stage.answers_version += 1
        return refusals

    def _take(self, request: _Request) -> None:
        stage, guest_id = self._stage, request.guest_id
        if guest_id not in self._is_playing:
            raise Unknown(_("There is no such guest."))
        if self._is_repeat(request):
            return
        if not stage.audience_open:
            raise Illegal(_("This stage is not open to guests just now."))
        if request.question != stage.question or stage.match_id is None:
            raise Stale(_("Too late: that question has closed."))
        if request.question == (who_wins := Question(stage.match_id)).id:
            fields.read_choice(request.choice, "answer", who_wins.choices)
        if self._is_playing[guest_id]:
            raise Illegal(_("Contestants do not predict their own match."))
        sent = self._sent[guest_id].setdefault(request.question, [])
        if request.id:
            sent.append([request.id, request.choice])
        self._answers[guest_id] = Answer(
            guest_id=guest_id,
            match_id=stage.match_id,
            question=request.question,
            choice=request.choice,
            sent=sent[-REMEMBERED_IDS:],
        )

    def _is_repeat(self, request: _Request) -> bool:
        for question, sent in self._sent[request.guest_id].items():
            for id_, choice in sent:
                if id_ == request.id:
                    if (question, choice) != (request.question, request.choice):
                        raise Illegal(_("That id was already used for another action."))
                    return True
        return False
