"""What the screens say when a match takes an unusual turn."""

import html
import re

from showrunner import stages
from showrunner.tournaments import rulings
from showrunner.web.sockets.frames import Frame
from tests.support.deals import bet_deal, bid_deal
from tests.tournaments.evenings import Evening


def words(stage, role, region):
    drawn = Frame(stages.screen_for(stages.look(stage.id), role)).regions[region]
    return " ".join(html.unescape(re.sub(r"<[^>]*>", " ", drawn)).split())


def assert_everyone_is_told(stage, ruling):
    assert words(stage, "host", "prompter") == words(stage, "host", "headline") == ruling
    for seat in ("red", "blue"):
        assert words(stage, seat, "curtain") == f"The host has ruled {ruling}"


def test_a_call_with_the_last_chip_is_an_all_in_and_cannot_be_raised(stage):
    stage.start(deal=bet_deal(7, 9))
    stage.do("red", "bet", amount=29)
    assert words(stage, "blue", "moves").startswith("Call 29 All-in Go all-in? That puts 29 of")
    assert words(stage, "red", "cue").endswith("They may call or fold.")


def test_the_end_of_a_game_gives_points_and_games_and_not_the_last_bids(stage):
    deal = {"games": bid_deal(cards=9)["games"] * 2}
    stage.start("blind-bid", deal=deal, cards=9, best_of=3)
    for game in range(2):
        for low in range(1, 10):
            view = stage.pick(low % 9 + 1, low)
            if low < 9:
                stage.do("host", "next")
        if game == 0:
            assert words(stage, "red", "cue").endswith("Your 44 points against their 2.")
            assert words(stage, "host", "prompter").endswith("wins the game. Games: 1 to 0.")
            assert words(stage, "host", "next-step") == "Next game"
            stage.do("host", "next")
    assert view["winner"] == "red"
    assert "Red One 2 Blue Two 0 Games" in words(stage, "house", "slate")


def test_the_prompter_and_the_story_follow_an_adjustment(stage):
    stage.start(deal=bet_deal(7, 3))
    stage.showdown(5, 5)
    stage.do("host", "adjust", seat="blue", amount=5)
    assert words(stage, "host", "prompter").endswith("Red One has 27, and Blue Two has 33.")
    for type_ in ("resume", "next"):
        stage.do("host", type_)
        match = stages.screen_for(stages.look(stage.id), "house").match
        assert [tuple(each) for each in match.game.commentary.story(match.table)] == [
            (30, 30),
            (27, 33),
        ]


def test_standby_promises_a_start_only_before_there_is_one(stage):
    stage.do("host", "slate", name="standby")
    assert words(stage, "house", "slate").endswith("Starting soon")
    stage.start()
    stage.do("host", "slate", name="standby")
    assert words(stage, "house", "slate").endswith("Please stand by")
    assert "The host calls up a slate: Standby." in words(stage, "host", "trail")


def test_a_no_show_puts_the_bracket_on_air_and_names_who_goes_through(api):
    cup = Evening(api, 4)
    assert words(cup.stage, "host", "prompter") == "Up next, Semi-final 1: P1 against P4."
    cup.next()
    assert words(cup.stage, "host", "prompter").startswith("Semi-final 1. P1 against P4. The game")
    cup.rule(rulings.walkover, "4.1", cup.number("P1"))
    assert cup.stage.view()["stage"]["slate"] == "bracket"
    assert_everyone_is_told(cup.stage, "P4 goes through by walkover.")


def test_a_friendly_on_a_tournaments_stage_has_its_own_ending(api):
    cup = Evening(api, 4)
    cup.stage.start()
    cup.stage.do("host", "forfeit", seat="red")
    assert words(cup.stage, "host", "prompter") == "Blue Two wins the match by forfeit."


def test_a_corrected_final_takes_the_wrong_winner_off_the_air(api):
    cup = Evening(api, 2)
    cup.win("red")
    cup.rule(rulings.correct, "2.1", cup.number("P2"))
    assert cup.stage.view()["stage"]["slate"] == "bracket"
    assert_everyone_is_told(cup.stage, "That result is corrected: the winner is P2.")
    cup.stage.do("host", "slate", name="champion")
    assert words(cup.stage, "host", "prompter") == "The champion of Winter Cup is P2!"


def test_a_voided_result_no_longer_tells_its_winner_that_they_won(api):
    cup = Evening(api, 4)
    cup.win("red")
    assert words(cup.stage, "red", "curtain").startswith("You win")
    cup.rule(rulings.void, "4.1")
    assert_everyone_is_told(cup.stage, "That result is void, and the match will be played again.")


def test_a_match_that_neither_came_to_is_called_off(api):
    cup = Evening(api, 4)
    cup.next()
    cup.rule(rulings.walkover, "4.1", None)
    assert words(cup.stage, "blue", "curtain").startswith("Match called off")


def test_the_billing_follows_a_change_of_language(api):
    cup = Evening(api, 2)
    cup.next()
    cup.stage.do("host", "settings", language="ko")
    assert "결승" in words(cup.stage, "house", "eyebrow")
