"""A number, a name or a result is the same on every screen, page and feed that gives it."""

import html
import re
from random import Random

import pytest

from games import catalogue
from games.seats import Pair
from games.table import Table
from showrunner import models, stages
from showrunner.tournaments import rulings
from showrunner.web.sockets.frames import Frame
from tests.overlay.test_gear import feed, some
from tests.overlay.test_words_on_air import words
from tests.support.deals import bet_deal, bid_deal
from tests.tournaments.evenings import Evening

pytestmark = pytest.mark.once


def text_of(response):
    assert response.status_code == 200, response.content
    return " ".join(html.unescape(re.sub(r"<[^>]*>", " ", response.text)).split())


def test_every_wager_is_told_by_the_number_on_its_key():
    game, names, all_in_raises = catalogue()["blind-bet"], Pair("Ana", "Bo"), 0
    told = game.commentary
    for seed in range(40):
        table, random = Table(game, seed), Random(seed)
        while table.prompt.phase == "betting":
            ((seat, moves),) = table.prompt.moves.items()
            move = random.choice(moves[:-1])
            key = str(told.label(table.view(seat), seat, move))
            table.move(seat, move)
            view, fact = table.view("house"), table.facts[-1]
            for said in (told.prompter(view, names), told.tell(fact, names)):
                assert re.search(r"\d+", str(said))[0] == re.search(r"\d+", key)[0]
                assert ("all-in" in str(said)) == key.startswith("All-in")
            all_in_raises += key.startswith("All-in") and fact.data["matched"] > 0
    assert all_in_raises > 3


@pytest.mark.parametrize(
    ("bet", "amount", "key", "shown", "said"),
    [
        (5, 24, "All-in 29", "29 All-in", "Bo goes all-in for 29"),
        (1, 5, "Raise +5", "+5 Raise", "Bo raises 5"),
    ],
)
def test_a_raise_is_the_same_on_every_screen(stage, bet, amount, key, shown, said):
    stage.start(red="Ana", blue="Bo", deal=bet_deal(7, 9))
    stage.do("red", "bet", amount=bet)
    assert key in words(stage, "blue", "moves")
    stage.do("blue", "bet", amount=amount)
    for role in ("red", "blue", "house", "host"):
        assert shown in words(stage, role, "table")
        assert f"{bet} Bet" in words(stage, role, "table")
    assert words(stage, "house", "headline") == feed(stage)["headline"] == said
    for role, region in (("red", "cue"), ("host", "prompter"), ("host", "trail")):
        assert f"{said}." in words(stage, role, region)


def test_a_pause_for_a_spare_tablet_is_not_put_down_to_the_host(stage, client):
    stage.start("blind-bid", bid_seconds=20)
    client.post(stage.path("red"))
    assert words(stage, "blue", "cue") == "Paused A tablet is covered."
    assert "paused while a tablet is covered" in words(stage, "host", "trail")


def test_the_feed_rounds_a_chance_as_the_overlay_does(stage):
    view = stage.start("blind-bid")
    models.Odds.objects.create(
        match_id=view["match"], prompt=view["prompt"], turn=1, red=0.996, exact=True
    )
    assert re.findall(r"(\d+)%", words(stage, "broadcast", "insight")) == ["99", "1"]
    assert some(feed(stage, "broadcast"), "red_chance", "blue_chance") == ("99", "1")


def test_a_billing_is_in_the_stages_present_language_everywhere(api, console):
    cup = Evening(api, 2)
    match = cup.next()["match"]
    cup.stage.do("host", "settings", language="ko")
    assert feed(cup.stage)["billing"] == "결승"
    for told in (words(cup.stage, "host", "trail"), text_of(console.get(f"/matches/{match}/"))):
        assert "결승" in told
        assert "Final" not in told


def test_a_corrected_result_is_the_same_on_air_and_on_paper(api, console):
    cup = Evening(api, 2)
    match = cup.win("red")["match"]
    cup.rule(rulings.correct, "2.1", cup.number("P2"))
    cup.stage.do("host", "slate", name="winner")
    ruling = "That result is corrected: the winner is P2."
    assert words(cup.stage, "house", "slate").startswith("Winner by the host's ruling P2")
    assert some(feed(cup.stage), "headline", "winner", "winner_name") == (ruling, "blue", "P2")
    assert ruling in text_of(console.get(f"/matches/{match}/report"))


def test_a_ruling_and_the_champion_go_by_the_name_on_the_plate(api):
    cup = Evening(api, [("P1", "Ace 1"), ("P2", "Ace 2")])
    cup.win("red")
    cup.rule(rulings.correct, "2.1", cup.number("P2"))
    assert feed(cup.stage)["headline"].endswith("the winner is Ace 2.")
    cup.stage.do("host", "slate", name="champion")
    assert words(cup.stage, "host", "prompter").endswith("is Ace 2!")


def test_the_report_of_a_best_of_three_gives_the_games(stage, console):
    deal = {"games": bid_deal(cards=9)["games"] * 2}
    match = stage.start("blind-bid", deal=deal, cards=9, best_of=3)["match"]
    for low in [*range(1, 10)] * 2:
        if stage.pick(low % 9 + 1, low)["phase"] != "finished":
            stage.do("host", "next")
    assert "Games 2 to 0 Started" in text_of(console.get(f"/matches/{match}/report"))


def test_a_golden_minus_prize_keeps_its_sign_and_its_star(stage, console):
    match = stage.start("blind-bid", deal=bid_deal(2, 3, golden=2), minus=True)["match"]
    assert words(stage, "host", "prompter").startswith("The golden −2, worth −4!")
    assert "The golden prize, the −2, worth −4" in words(stage, "host", "trail")
    stage.pick(5, 4)
    stage.do("host", "next")
    stage.pick(6, 7)
    stage.do("host", "abandon")
    report = text_of(console.get(f"/matches/{match}/report"))
    assert "Round 1 Golden prize −2 ×2 5 4" in report
    assert "Round 2 −3 6 7" in report


def test_the_tracker_speaks_each_prize_with_the_bids_that_are_drawn_beside_it(stage):
    def spoken():
        tracker = Frame(stages.screen_for(stages.look(stage.id), "red")).regions["tracker"]
        return re.findall(r'aria-label="(Prize [^"]*)"', tracker)

    stage.start("blind-bid", deal=bid_deal(7, 3, golden=3))
    stage.pick(4, 4)
    assert "Prizes · pile worth 7" in words(stage, "red", "tracker")
    assert spoken() == ["Prize 7: Red bid 4, Blue bid 4. In the pile."]
    stage.do("host", "next")
    stage.pick(2, 9)
    assert spoken() == [
        "Prize 7: Red bid 4, Blue bid 4. Taken by Blue.",
        "Prize 3: Red bid 2, Blue bid 9. Golden prize ×2. Taken by Blue.",
    ]


@pytest.mark.parametrize(
    ("game", "options", "said", "unsaid"),
    [
        (
            "blind-bet",
            {"rounds": 1, "card_seconds": 45, "result_seconds": 1, "bet_seconds": 7.5},
            ["one round", "turn 10 wins", "45 seconds to lock", "1 second,", "7.5 seconds for"],
            ["two rounds", "round 2", "next round", "20 seconds", "15 seconds", "untimed"],
        ),
        (
            "blind-bet",
            {"broadcast_cards": True},
            ["two rounds", "turn 20 wins", "no time limit", "begins when", "overlay shows both"],
            ["seconds"],
        ),
        ("blind-bet", {"host_paced": True, "result_seconds": 9}, ["host calls"], ["9 seconds"]),
        (
            "blind-bid",
            {"cards": 9, "best_of": 5, "bid_seconds": 8, "coins": 40, "result_seconds": 6},
            ["1 to 9", "win 3 games", "8 seconds for each bid", "40 coins", "after 6 seconds"],
            ["13", "100", "usually", "20 seconds", "bids 10"],
        ),
        (
            "blind-bid",
            {"golden": False, "minus": True, "blind_prize": True},
            ["golden prize off", "minus cards on", "pile face down", "bid clock off"],
            ["usually", "4 seconds"],
        ),
    ],
)
def test_a_tablets_rules_are_those_of_its_match(stage, client, game, options, said, unsaid):
    seat = client.post(stage.path("red"))["Location"]
    assert client.get(f"{seat}rules").status_code == 409
    stage.set_up(game, **options)
    rules = text_of(client.get(f"{seat}rules")).lower()
    assert [each for each in said if each not in rules] == []
    assert [each for each in unsaid if each in rules] == []


def test_the_rules_own_pages_give_the_usual_options(client):
    bet, bid = (text_of(client.get(f"/rules/{game}/")) for game in ("blind-bet", "blind-bid"))
    assert all(each in bet for each in ("two rounds", "20 seconds to lock", "after 15 seconds"))
    assert all(each in bid for each in ("1 to 13", "Golden prize Usually on", "100 coins"))
