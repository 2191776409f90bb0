"""A press on the console does what it named, or nothing."""

import re
from dataclasses import replace
from random import Random

import pytest

from games import catalogue
from showrunner import stages
from showrunner.web.sockets.frames import Frame
from tests.background.test_outages import pair_a_spare
from tests.console.test_desk import press, regions, words
from tests.support.deals import bet_deal

TOO_LATE = "Too late: the match has moved on."
SETTLED = "This turn is settled. Its result will be erased."
ONE_MORE = "The turn after it is already void. Go back one more turn."


def target(stage, dialog):
    pattern = rf'<template id="{dialog}-target">(.*?)</template>'
    return re.search(pattern, regions(stage)["undoing"], re.S)[1]


def take_back_as_named(stage):
    mark = re.search(r'name="undoes" value="(.*?)"', target(stage, "take-back"))[1]
    return {"prompt": stage.view()["prompt"], "undoes": mark, "reason": "A slip"}


def refusal(response):
    assert response.status_code == 409
    return response.json()["error"]["message"]


def test_void_names_its_turn_and_says_when_it_goes_back_one_more(stage):
    def named():
        return words(target(stage, "void"))

    stage.set_up(deal=bet_deal(3, 9))
    assert named() == "There is no turn to void."
    stage.do("host", "start")
    stage.do("red", "fold")
    assert named() == f"Round 1 · Turn 1 {SETTLED}"
    stage.do("host", "next")
    assert named() == "Round 1 · Turn 2 This turn is in play."
    assert len(stage.do("host", "void")["history"]) == 1
    assert named() == f"Round 1 · Turn 1 {SETTLED} {ONE_MORE}"
    assert stage.do("host", "void")["history"] == []
    assert named() == "There is no turn to void."


def test_void_says_that_it_reopens_a_match(stage):
    stage.start(deal=bet_deal(12, 1))
    stage.do("red", "bet", amount=29)
    stage.do("blue", "call")
    stage.pick(10, 3)
    assert words(target(stage, "void")) == f"Round 1 · Turn 1 {SETTLED} That reopens the match."


@pytest.mark.parametrize("game", ["blind-bet", "blind-bid"])
def test_the_turn_that_void_names_is_the_one_that_it_undoes(stage, game):
    random, seen = Random(1), set()
    view = stage.start(game)
    for _ in range(60):
        named = stages.screen_for(stages.look(stage.id), "host").match.last_turn
        if named and (view["phase"] == "finished" or random.random() < 0.1 + view["paused"] / 4):
            settled, view = len(view["history"]), stage.do("host", "void")
            match = stages.look(stage.id).record.match
            turn_name = match.game.commentary.turn_name
            assert named.name == turn_name(match.prompt.turn, match.setup.options)
            assert named.is_settled == (len(view["history"]) < settled)
            seen.add(named.is_settled)
        else:
            view = stage.do("host", "resume") if view["paused"] else stage.step(random)
    assert seen == {True, False}


def test_take_back_names_whose_move_it_is_and_never_a_card(stage):
    def named():
        return words(target(stage, "take-back"))

    stage.start(deal=bet_deal(3, 9))
    assert named() == "No move has been made since the last reveal."
    stage.do("red", "bet", amount=5)
    assert named() == "Red One Bet 5"
    stage.do("blue", "bet", amount=3)
    raised = named()
    assert re.fullmatch(r"Blue Two Raise \D*3", raised)
    stage.do("red", "call")
    stage.do("blue", "play", card=7)
    assert named() == "Blue Two The card that they picked"
    stage.do("host", "take_back")
    assert named() == "Red One Call 3"
    stage.do("host", "take_back")
    assert named() == raised


def test_take_back_leaves_a_pick_that_came_after_the_move_that_it_named(console, stage):
    stage.start(deal=bet_deal(3, 9))
    stage.do("red", "bet", amount=5)
    stage.do("blue", "call")
    the_call = take_back_as_named(stage)
    assert stage.do("blue", "play", card=7)["prompt"] == the_call["prompt"]

    assert refusal(press(console, stage, "take_back", **the_call)) == TOO_LATE
    assert stage.view()["seats"]["blue"]["locked"]
    assert press(console, stage, "take_back", **take_back_as_named(stage)).status_code == 204
    assert not stage.view()["seats"]["blue"]["locked"]


@pytest.mark.parametrize(
    "name", ["Jun Park", " jun  PARK", "\N{FULLWIDTH LATIN CAPITAL LETTER J}un Park"]
)
def test_the_console_gives_nobody_the_opponents_name_though_the_api_may(console, stage, name):
    stage.start(red="Mina", blue="Jun Park")
    refused = press(console, stage, "rename", seat="red", name=name)
    assert refusal(refused) == "The other contestant has that name."
    assert press(console, stage, "rename", seat="blue", name=name).status_code == 204
    assert stage.send("host", "rename", seat="red", name=name).status == 200


def test_two_people_are_not_set_up_under_one_name(console, stage):
    form = {"game": "blind-bet", "red": "Mina", "blue": "mina"}
    page = console.post(f"{stage.path('host')}set-up/", form)
    assert page.context["form"].errors == {"blue": ["The other contestant has that name."]}


def test_a_name_is_fixed_at_any_moment_of_its_own_match_only(console, stage):
    rename = {"seat": "red", "name": "Mina", "prompt": stage.start(deal=bet_deal(3, 9))["prompt"]}
    stage.do("red", "fold")
    assert press(console, stage, "rename", **rename).status_code == 204
    stage.do("host", "abandon")
    stage.set_up(red="Sora")
    assert refusal(press(console, stage, "rename", **rename)) == TOO_LATE
    assert stage.view()["seats"]["red"]["name"] == "Sora"


def test_rematch_is_of_the_match_that_was_on_the_console(console, stage):
    stage.start(red="Mina")
    earlier = stage.do("host", "abandon")["prompt"]
    stage.start(red="Sora")
    latest = stage.do("host", "abandon")["prompt"]
    assert refusal(press(console, stage, "rematch", prompt=earlier)) == TOO_LATE
    for _sent_twice in range(2):
        assert press(console, stage, "rematch", prompt=latest, id="tap").status_code == 204
    assert stage.view()["phase"] == "lobby"


def test_a_pause_that_resume_cannot_end_says_what_will(stage):
    stage.start("blind-bid", bid_seconds=20)
    pair_a_spare(stage, "red")
    assert "Paused until the new tablet is uncovered." in regions(stage)["next-step"]


def asked_by_stand_in(console, stage):
    page = console.get(f"{stage.path('host')}stand-in").text
    return [
        "hx-confirm" in each for each in re.findall(r"<button[^>]*actions/stand_in[^>]*>", page)
    ]


def asked_by_the_tablet(stage, seat):
    moves = Frame(stages.screen_for(stages.look(stage.id), seat)).regions["moves"]
    return ["<dialog" in form for form in re.findall(r'<form class="choice.*?</form>', moves, re.S)]


@pytest.mark.parametrize("gift", [0, 20, -20, 25, -25])
@pytest.mark.parametrize("bet", [1, -1], ids=["a bet", "an all-in"])
def test_stand_in_asks_about_just_the_moves_that_a_tablet_asks_about(console, stage, gift, bet):
    stage.start(deal=bet_deal(3, 9))
    stage.do("red", "fold")
    if gift:
        stage.do("host", "adjust", seat="red", amount=gift)
        stage.do("host", "resume")
    stage.do("host", "next")
    assert asked_by_stand_in(console, stage) == asked_by_the_tablet(stage, "blue") != []

    sizes = [move["amount"] for move in stage.view("blue")["legal"] if move["type"] == "bet"]
    stage.do("blue", "bet", amount=min(sizes) if bet == 1 else max(sizes))
    assert asked_by_stand_in(console, stage) == asked_by_the_tablet(stage, "red") != []


def test_stand_in_asks_about_every_move_of_a_game_that_does_not_say(console, stage, monkeypatch):
    stage.start(deal=bet_deal(3, 9))
    screen_for, unknown = stages.screen_for, replace(catalogue()["blind-bet"], name="no-templates")

    def of_that_game(moment, role):
        screen = screen_for(moment, role)
        return replace(screen, match=replace(screen.match, game=unknown))

    monkeypatch.setattr(stages, "screen_for", of_that_game)
    assert asked_by_stand_in(console, stage) == [True] * 5
