"""A tournament with a damaged match goes on. One whose own record is damaged frees its stages."""

import pytest

from showrunner import journal, stages
from showrunner.models import Access, Match
from showrunner.stages import pairing
from showrunner.tournaments import loading, rulings, running
from showrunner.web.sockets.frames import TEMPLATES, Frame
from tests.support.damage import IN_ANY_CHAIN, damage, damage_match
from tests.tournaments.evenings import Evening, keep_up, refusal


def damaged_in_play(cup):
    cup.next()
    return damage_match(cup.stage.do("host", "start")["match"])


def test_other_stages_play_on_and_the_pair_is_called_again(evening, console):
    cup = evening(4, stages=2)
    damaged_in_play(cup)
    cup.win(stage=cup.stages[1])
    assert console.get(cup.url).status_code == 200
    cup.stage.do("host", "set_aside")
    assert cup.win("blue")["billing"]["tie"] == "4.1"
    assert cup.names("2.1") == ["P4", "P2"]


def test_the_host_rules_on_it_instead(evening):
    cup = evening(2)
    damaged_in_play(cup)
    cup.stage.do("host", "set_aside")
    cup.rule(rulings.walkover, "2.1", cup.number("P1"))
    assert cup.book.bracket.champion.name == "P2"


def test_a_result_stands_when_its_match_is_set_aside_until_the_host_voids_it(evening):
    cup = evening(4)
    damage_match(cup.win("blue")["match"])
    assert "damaged" in refusal(cup.ask_next())
    cup.stage.do("host", "set_aside")
    assert cup.tie("4.1").winner.name == "P4"
    cup.rule(rulings.void, "4.1")
    assert cup.win()["billing"]["tie"] == "4.1"
    cup.win()
    assert cup.win()["billing"]["tie"] == "2.1"


def test_a_damaged_lobby_gives_way_to_a_walkover(evening):
    cup = evening(4)
    match = damage_match(cup.next()["match"])
    cup.rule(rulings.walkover, "4.1", cup.number("P1"))
    assert Match.objects.get(id=match).is_set_aside
    assert cup.next()["billing"]["tie"] == "4.2"


@pytest.mark.parametrize("then", ["another pair", "a friendly", "upkeep"])
def test_contestants_own_phones_never_see_the_next_match(evening, time, then):
    cup = evening(4, own_phones=True)
    cup.next()
    red = Access.objects.filter(stage=cup.stage.id, role="red")
    pairing.take_seat(red.get().link, "Safari")
    damage_match(cup.stage.do("host", "start")["match"])
    cup.stage.do("host", "set_aside")
    assert red.get().device
    if then == "another pair":
        cup.next(tie="4.2")
    elif then == "a friendly":
        cup.stage.set_up()
    else:
        time.passes(21)
        keep_up()
    assert not red.get().device


def test_a_dry_run_goes_on_elsewhere_and_can_be_reset(evening, time):
    cup = evening(8, stages=2)
    cup.do(running.begin_dry_run)
    keep_up()
    damage_match(cup.stage.view()["match"])
    first = cup.stages[1].do("host", "forfeit", seat="red")["match"]
    time.passes(5)
    keep_up()
    assert cup.stages[1].view()["match"] != first
    cup.do(running.reset)
    assert cup.win()["purpose"] == "match"


@pytest.mark.parametrize("how", IN_ANY_CHAIN)
def test_a_damaged_tournament_is_named_and_set_aside(api, evening, console, time, how):
    cup = evening(4)
    cup.win()
    cup.stage.do("host", "slate", name="bracket")
    chain = loading.find(cup.id).chain
    damage(chain, how)
    head = journal.head_of(chain)
    time.passes(5)
    keep_up()
    for role in TEMPLATES:
        assert Frame(stages.screen_for(stages.look(cup.stage.id), role)).regions
    assert "damaged" in refusal(cup.ask_next())
    assert console.get("/results/").status_code == 200

    page = f"/damaged/tournaments/{cup.id}/"
    for path in (cup.url, cup.stage.path("host")):
        assert f'href="{page}"' in console.get(path, headers={"Accept": "text/html"}).text
    assert "This tournament is closed" in console.post(page, follow=True).text
    trail = console.get(f"/stages/{cup.stage.id}/trail").text
    assert "sets aside the tournament Winter Cup" in trail
    assert (journal.head_of(chain), cup.stage.view()["stage"]["slate"]) == (head, "standby")

    again = Evening(api, 2, stages=1)
    again.do(running.post, cup.stage.id)
    assert again.win(stage=cup.stage)["winner"] == "red"


def test_a_sound_tournament_cannot_be_set_aside(evening, console):
    cup = evening(2)
    assert console.post(f"/damaged/tournaments/{cup.id}/").status_code == 409
    assert not loading.find(cup.id).closed
