"""A tap costs the same however long the match is, and however much is stored."""

import re
from functools import partial

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from showrunner import stages
from showrunner.audience import answers
from showrunner.models import Match
from showrunner.web.sockets.frames import Frame
from tests.support.deals import bid_deal
from tests.support.guests import welcome
from tests.tournaments.evenings import Evening


def queries_of(stage, role, type_, args, on_commit):
    """Every one of a tap and of the four frames after it, as its verb and first table."""
    with CaptureQueriesContext(connection) as captured:
        with on_commit(execute=True):
            answer = stages.submit(stage.id, stages.Caller(role), type_, args)
        for screen in ("host", "red", "blue", "house"):
            Frame(stages.screen_for(answer.moment, screen))
    return [summary(query["sql"]) for query in captured]


def queries_of_a_bid(stage, seat, card, on_commit):
    return queries_of(stage, seat, "play", {"card": card}, on_commit)


def summary(sql):
    table = re.search(r'(?:FROM|INTO|^UPDATE) "?(?:showrunner_)?(\w+)', sql)
    return (sql.split()[0], table and table[1])


# Inside the test's own transaction, these two stand for BEGIN and COMMIT.
BEGIN, COMMIT = ("SAVEPOINT", None), ("RELEASE", None)
TAP = [BEGIN, ("SELECT", "stage"), ("INSERT", "entry"), ("UPDATE", "stage"), COMMIT]
# The screens then read the result that stands, and the console looks for a tournament.
DECIDING_TAP = [*TAP[:2], ("UPDATE", "match"), *TAP[2:], ("SELECT", "match")]
POSTING = ("SELECT", "tournaments_tournament")
TOURNAMENT = [
    POSTING,
    ("SELECT", "entry"),
    ("SELECT", "match"),
    ("SELECT", "tournaments_enrolment"),
]


def test_every_bid_of_a_best_of_5_makes_three_queries_and_the_deciding_one_lists_the_result(
    stage, django_capture_on_commit_callbacks
):
    with django_capture_on_commit_callbacks(execute=True):
        stage.start("blind-bid", deal={"games": bid_deal(cards=9)["games"] * 5}, best_of=5, cards=9)
    made = []
    for game in range(5):
        winner, loser = ("red", "blue") if game % 2 == 0 else ("blue", "red")
        for low in range(1, 10):
            for seat, card in ((winner, low % 9 + 1), (loser, low)):
                made.append(queries_of_a_bid(stage, seat, card, django_capture_on_commit_callbacks))
            with django_capture_on_commit_callbacks(execute=True):
                stage.send("host", "next")
    assert stage.view()["winner"] == "red"
    assert made[:-1] == [TAP] * 89
    assert made[-1] == [*DECIDING_TAP, POSTING]


def test_ten_thousand_stored_matches_add_no_query(stage, django_capture_on_commit_callbacks):
    with django_capture_on_commit_callbacks(execute=True):
        stage.start("blind-bid")
    made = Match.objects.get().created_at
    stored = (Match(id=n, stage_id=stage.id, created_at=made) for n in range(10_000))
    Match.objects.bulk_create(stored)
    assert queries_of_a_bid(stage, "red", 1, django_capture_on_commit_callbacks) == TAP


def test_guests_add_one_count_of_their_answers_to_a_taps_frames(
    stage, django_capture_on_commit_callbacks
):
    with django_capture_on_commit_callbacks(execute=True):
        guests = welcome(stage, "Ana", "Ben", "Cy")
        stage.start("blind-bid", predict_seconds=None)
    question = stage.view()["audience"]["question"]["id"]
    for guest in guests:
        answers.predict(stage.id, guest.key, {"question": question, "answer": "red"})
    bid = partial(queries_of_a_bid, stage, on_commit=django_capture_on_commit_callbacks)
    assert (bid("red", 1), bid("blue", 2)) == ([*TAP, ("SELECT", "audience_answer")], TAP)


@pytest.mark.parametrize("entrants", [2, 128])
def test_a_tournament_costs_its_match_nothing_until_the_deciding_tap(
    api, django_capture_on_commit_callbacks, entrants
):
    cup = Evening(api, entrants)
    with django_capture_on_commit_callbacks(execute=True):
        cup.next()
        if not cup.stage.view()["host_paced"]:
            cup.stage.do("host", "host_paced")
    tap = partial(queries_of, cup.stage, on_commit=django_capture_on_commit_callbacks)
    tap("host", "start", {})
    made = []
    for card in range(1, 14):
        made += [tap(seat, "play", {"card": card}) for seat in ("red", "blue")]
        made.append(tap("host", "reveal_cards", {}))
        if card == 1:
            made.append(tap("host", "adjust", {"seat": "red", "amount": 500}))
            made.append(tap("host", "resume", {}))
        if card < 13:
            made.append(tap("host", "next", {}))
    assert cup.stage.view()["winner"] == "red"
    assert made[:-1] == [TAP] * 52
    # Only the console reads the bracket, for the next match.
    assert made[-1] == [*DECIDING_TAP, *TOURNAMENT]
