"""Which rounds are host-paced."""

from dataclasses import replace

import pytest

from showrunner.tournaments import loading, running
from showrunner.tournaments.knockout.plans import Plan
from showrunner.tournaments.models import Tournament
from tests.tournaments.evenings import roster

pytestmark = pytest.mark.once


def paced(book):
    return [field for field in book.fields if book.plan(field).host_paced]


def test_the_host_paces_the_semi_finals_and_all_that_follows(evening):
    cup = evening(6, third_place=True)
    assert [cup.win()["host_paced"] for _ in range(6)] == [False] * 2 + [True] * 4


@pytest.mark.parametrize(("choice", "rounds"), [("late", [4, 2]), ("on", [16, 8, 4, 2]), ("", [])])
def test_the_form_asks_which_rounds_and_more_entrants_keep_the_answer(console, choice, rounds):
    assert '<option value="late" selected>' in console.get("/tournaments/new/").text
    people = [each.id for each in roster(9)]
    form = {"name": "Cup", "game": "blind-bid", "host_paced": choice, "entrants": people[:3]}
    form |= {"blind-bet-rounds": 2, "blind-bid-cards": 9, "blind-bid-best_of": 1}
    page = console.post("/tournaments/new/", form).url
    console.post(f"{page}entrants/", {"name": "Cup", "entrants": people})
    assert paced(loading.read(Tournament.objects.get())) == rounds


def test_an_early_round_that_the_host_chose_to_pace_passes_that_on_to_a_new_one(evening):
    cup = evening(8)
    cup.do(running.plan_round, 8, Plan("blind-bid"))
    cup.do(running.set_up_again, replace(cup.lineup, contestants=roster(9)), "More came")
    assert paced(cup.book) == [16, 8, 4, 2]


def test_later_rounds_take_a_new_game_without_losing_their_pace(evening):
    cup = evening(16)
    cup.do(running.plan_round, 16, Plan("blind-bet", host_paced=False), and_later=True)
    assert (cup.book.game(2).name, paced(cup.book)) == ("blind-bet", [4, 2])
    cup.do(running.plan_round, 8, Plan("blind-bet"), and_later=True)
    assert paced(cup.book) == [8, 4, 2]
    cup.do(running.plan_round, 4, Plan("blind-bet", host_paced=False), and_later=True)
    assert paced(cup.book) == [8]
