from dataclasses import replace
from itertools import count

import pytest

from games.refusals import Illegal, Malformed
from games.shuffle import Pool, commitment, shuffle
from showrunner import journal
from showrunner.engine.chain import digest
from showrunner.lib import world
from showrunner.models import Contestant
from showrunner.tournaments import loading, running
from showrunner.tournaments.editing import editing
from showrunner.tournaments.knockout import draw
from showrunner.tournaments.knockout.bracket import place
from showrunner.tournaments.knockout.plans import Plan
from showrunner.tournaments.models import Tournament
from tests.tournaments.evenings import HOST, ONE_ROUND, refusal, roster, setup_of


@pytest.fixture(autouse=True)
def _known_seeds(monkeypatch):
    numbers = count()
    monkeypatch.setattr(world, "seed", lambda: digest(str(next(numbers))))


@pytest.mark.parametrize("size", [1, 129])
def test_too_few_or_too_many_entrants_store_nothing(db, size):
    with pytest.raises(Malformed, match="2 to 128"):
        running.create(HOST, running.Lineup("Cup", roster(size)), Plan("blind-bid"))
    assert not Tournament.objects.exists()


def test_an_open_draw_is_the_shuffle_that_was_committed_to_at_set_up(evening):
    cup = evening(13, seeded=False, draw=False)
    promise = cup.book.shuffles[0]
    assert loading.export(loading.find(cup.id)) is None
    cup.do(running.make_draw)

    seed = loading.export(loading.find(cup.id))["seeds"][str(promise.seq)]
    shuffled = shuffle(Pool(tuple(range(13))), seed)
    assert commitment(shuffled, seed) == promise.data["commitment"]
    assert cup.book.slots == place(shuffled.cards) != place(range(13))


def test_seeds_come_first_and_the_unseeded_are_drawn(db):
    people = [Contestant.objects.create(name=f"P{n}", seed={5: 1, 2: 7}.get(n)) for n in range(8)]
    made = running.create(HOST, running.Lineup("Cup", people, seeded=True), Plan("blind-bid"))
    with editing(made.id, HOST) as edit:
        running.make_draw(edit)
    slots = loading.read(made).slots
    assert (slots[0], slots[4]) == (5, 2)
    assert slots != place([5, 2, 0, 1, 3, 4, 6, 7])


def test_a_draw_that_was_tampered_with_is_found(evening):
    cup = evening(8, seeded=False)
    entries, seeds = journal.read(loading.find(cup.id).chain)
    assert draw.first_fault(entries, seeds) is None

    *earlier, drawn = entries
    swapped = replace(drawn, data={**drawn.data, "slots": drawn.data["slots"][::-1]})
    assert draw.first_fault([*earlier, swapped], seeds)[1] == drawn.seq
    assert draw.first_fault(entries, {**seeds, 2: "0" * 64})[1] == 2
    assert draw.first_fault(entries, {})[1] == 2


def test_the_draw_is_made_once_and_before_any_match(evening):
    cup = evening(4, draw=False)
    assert refusal(cup.ask_next()) == "Make the draw first."
    cup.do(running.make_draw)
    with pytest.raises(Illegal, match="already"):
        cup.do(running.make_draw)


def test_a_drawn_game_is_hidden_until_the_draw_and_cannot_be_thrown_again(evening):
    cup = evening(128, plan=Plan(None), draw=False)
    assert cup.book.game(128) is None
    cup.do(running.make_draw)
    games = [cup.book.game(field).name for field in cup.book.fields]
    assert set(games) == {"blind-bet", "blind-bid"}

    cup.do(running.plan_round, 128, Plan("blind-bid"), and_later=True)
    cup.do(running.plan_round, 128, Plan(None), and_later=True)
    assert [cup.book.game(field).name for field in cup.book.fields] == games
    assert cup.next()["game"] == games[0]


def test_a_match_is_host_paced_with_tournament_settings_and_its_rounds_clocks(evening):
    cup = evening(2, plan=Plan("blind-bid", {"blind-bid": {"bid_ms": 7500, "golden": False}}))
    setup = setup_of(cup.next())
    expected = {"host_paced": True, "bid_ms": 7500, "cards": 13, "golden": True, "best_of": 1}
    assert expected.items() <= setup.options.items()
    assert (setup.purpose, setup.billing["title"]) == ("match", "Final")
    assert setup.billing["house_rules"] == []


def test_house_rules_are_billed_and_the_finals_are_not_for_third_place(evening):
    cup = evening(4, plan=ONE_ROUND, third_place=True)
    cup.do(running.plan_round, 2, Plan("blind-bid", {"blind-bid": {"best_of": 3}}))
    setups = [setup_of(cup.win()) for _ in range(4)]
    assert [(each.billing["title"], each.billing["house_rules"]) for each in setups] == [
        ("Semi-final 1", ["rounds"]),
        ("Semi-final 2", ["rounds"]),
        ("Third place", ["rounds"]),
        ("Final", ["best_of"]),
    ]
    assert (setups[0].options["rounds"], setups[3].options["best_of"]) == (1, 3)


def test_new_entrants_get_a_new_draw_and_the_final_keeps_its_plan(evening):
    cup = evening(4)
    cup.do(running.plan_round, 2, Plan("blind-bet"))
    cup.next()
    cup.do(running.set_up_again, replace(cup.lineup, contestants=roster(9)), "More came")
    assert cup.stage.view()["phase"] == "finished"
    assert not cup.book.is_drawn
    cup.do(running.make_draw)
    assert [cup.book.game(n).name for n in (16, 8, 4, 2)] == [*["blind-bid"] * 3, "blind-bet"]
    assert draw.first_fault(*journal.read(loading.find(cup.id).chain)) is None

    cup.win()
    with pytest.raises(Illegal, match="has begun"):
        cup.do(running.set_up_again, cup.lineup, "")


def test_the_roster_can_be_emptied_without_harm_to_a_tournament(evening, console):
    cup = evening(2)
    console.post("/roster/clear")
    assert not Contestant.objects.roster()
    cup.win()
    assert cup.book.bracket.champion.name == "P1"


def test_a_stage_serves_one_tournament_until_that_is_closed(evening):
    one, two = evening(2), evening(2)
    with pytest.raises(Illegal, match="in use by Winter Cup"):
        two.do(running.post, one.stage.id)
    one.next()
    one.stage.do("host", "start")
    for change in (running.close, lambda *args: running.release(*args, one.stage.id)):
        with pytest.raises(Illegal, match="Finish or abandon"):
            one.do(change)
    one.stage.do("host", "abandon")
    one.do(running.close)
    two.do(running.post, one.stage.id)
    assert two.next(one.stage)["billing"]["tournament"] == two.id
    with pytest.raises(Illegal, match="closed"):
        one.do(running.make_draw)
