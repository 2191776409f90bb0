import math
from dataclasses import replace

import pytest

from games import catalogue
from showrunner.heats import planning
from showrunner.heats.planning import BREAK_MS, WELCOME_MS, finale_ms, offers, round_ms
from showrunner.tournaments.knockout.forecast import CHANGEOVER_MS
from showrunner.tournaments.knockout.plans import Plan

BID = catalogue()["blind-bid"]


def outline(plans):
    return [(plan.game.name, plan.options, plan.rounds, plan.finale) for plan in plans]


def test_a_party_of_24_in_90_minutes_is_offered_the_short_forms_first():
    assert outline(offers(24, 90)) == [
        ("blind-bid", {"cards": 9}, 10, 4),
        ("blind-bet", {"rounds": 1}, 6, 4),
        ("blind-bid", {}, 10, 4),
        ("blind-bet", {}, 4, 2),
    ]


@pytest.mark.parametrize("people", [3, 4, 7, 24, 127, 128])
@pytest.mark.parametrize("minutes", [25, 60, 600])
def test_every_plan_fits_its_slot_and_its_people(people, minutes):
    plans = offers(people, minutes)
    assert {plan.game for plan in plans} == set(catalogue().values())
    for plan in plans:
        heats = plan.rounds * round_ms(plan.game, plan.options, people // 2)
        whole = WELCOME_MS + heats + finale_ms(plan.game, plan.options, plan.finale)
        assert plan.minutes == math.ceil(whole / 60_000) <= minutes
        assert 1 <= plan.rounds <= people - 1 + people % 2
        assert plan.finale in (0, 2, 4, 8)
        assert plan.finale <= people


@pytest.mark.parametrize(("people", "rounds"), [(3, 3), (6, 5), (7, 7)])
def test_with_time_enough_a_few_all_meet(people, rounds):
    assert {plan.rounds for plan in offers(people, 300)} == {rounds}


def test_when_nothing_fits_the_shortest_plans_say_how_long_they_need():
    plans = offers(24, 5)
    assert outline(plans) == [("blind-bid", {"cards": 9}, 1, 0), ("blind-bet", {"rounds": 1}, 1, 0)]
    assert offers(24, plans[0].minutes) == plans[:1]


def test_a_round_waits_for_its_slowest_table_and_never_for_the_host():
    alone = Plan(BID.name, host_paced=False).length_ms(BID)
    assert round_ms(BID, {"host_paced": True}, 1) == alone + BREAK_MS
    assert round_ms(BID, {}, 64) > round_ms(BID, {}, 12) > alone + BREAK_MS
    assert round_ms(BID, {"bid_seconds": 5}, 12) < round_ms(BID, {}, 12)


def test_a_finale_is_host_paced_from_its_semi_finals():
    paced, unpaced = (
        CHANGEOVER_MS + Plan(BID.name, {BID.name: {"cards": 9}}, on).length_ms(BID, has_guests=True)
        for on in (True, False)
    )
    lengths = [finale_ms(BID, {"cards": 9}, size) for size in (0, 2, 4, 8)]
    assert lengths == [0, paced, 3 * paced, 3 * paced + 4 * unpaced]


def test_a_game_with_no_short_form_is_offered_once(monkeypatch):
    monkeypatch.setattr(planning, "catalogue", lambda: {BID.name: replace(BID, short_form={})})
    assert [plan.options for plan in offers(24, 90)] == [{}]
