import re

import pytest

from showrunner.stages import expire
from showrunner.web.jinja.audience import shares, split_line
from tests.audience.phones import on_air, phone_of, regions
from tests.support.guests import Guest, welcome


def moments(stage, role):
    return re.findall('data-moment="(.*?)"', regions(stage, role)["scene"])


def test_only_a_count_is_shown_until_the_split_comes_as_a_moment_of_the_reveal(stage):
    guests = welcome(stage, *"ABCDEFGHIJ")
    stage.start("blind-bid", predict_seconds=None)
    for number, guest in enumerate(guests):
        guest.says("red" if number < 7 else "blue")
    stage.do("red", "play", card=1)
    assert on_air(stage, "answered") == on_air(stage, "room", "host") == "10 guests have answered"
    assert on_air(stage, "split") == ""

    stage.do("blue", "play", card=2)
    assert on_air(stage, "split") == "The room says Red 70% Tie 0% Blue 30%"
    assert on_air(stage, "room", "host") == "Seven in ten of you say Red."
    assert " lock split reveal " in " ".join(moments(stage, "house"))
    assert moments(stage, "red") == moments(stage, "host") == moments(stage, "house")


def test_the_split_stays_off_air_while_the_cards_wait_for_the_guests(stage, time):
    (ana,) = welcome(stage, "Ana")
    stage.start("blind-bid", host_paced=True)
    ana.says("tie")
    stage.pick(1, 2)
    assert (on_air(stage, "split"), on_air(stage, "answered")) == ("", "1 guest has answered")
    assert on_air(stage, "next-step", "host") == "Guests are predicting"
    time.passes(6)
    expire(stage.id)
    assert on_air(stage, "room", "host") == "All of you say a tie."


@pytest.mark.parametrize("slate", ["join", "leaderboard", "audience_champion"])
def test_any_reveal_takes_the_audiences_slates_off(stage, slate):
    welcome(stage, "Ana")
    stage.start("blind-bid", predict_seconds=None)
    stage.do("host", "slate", name=slate)
    assert stage.do("red", "play", card=1)["stage"]["slate"] == slate
    assert stage.do("blue", "play", card=2)["stage"]["slate"] is None


def test_phones_do_not_tell_a_turn_that_was_settled_behind_another_slate(stage):
    (ana,) = welcome(stage, "Ana")

    def is_veiled():
        return bool(phone_of(ana).context["drawn"]["off-air"])

    stage.start("blind-bid", predict_seconds=None)
    stage.do("host", "slate", name="break")
    assert not is_veiled()
    stage.pick(1, 2)
    stage.do("host", "next")
    assert is_veiled()
    stage.do("host", "slate")
    assert not is_veiled()


def test_a_turn_that_nobody_predicted_has_no_split_on_air(stage):
    welcome(stage, "Ana")
    stage.start("blind-bid", predict_seconds=None)
    stage.pick(1, 2)
    assert (on_air(stage, "split"), "split" in moments(stage, "house")) == ("", False)


@pytest.mark.parametrize(
    ("red", "blue", "tie", "line"),
    [
        (0, 1, 0, "All of you say Blue."),
        (999, 1, 0, "Almost all of you say Red."),
        (1, 1, 2, "Half of you say a tie."),
        (34, 33, 33, "Three in ten of you say Red."),
        (2, 2, 1, "The room cannot make up its mind."),
    ],
)
def test_the_prompters_line_and_the_shares(red, blue, tie, line):
    split = {"red": red, "blue": blue, "tie": tie}
    assert (str(split_line(split)), sum(shares(split).values())) == (line, 100)


def test_the_leaderboard_shows_movement_since_it_was_last_on_air(stage):
    ana, _ben, cy = welcome(stage, "Ana", "Ben", "Cy")
    stage.start("blind-bid", predict_seconds=None, host_paced=True)

    def turn(guest, choice, cards):
        guest.says(choice)
        stage.pick(*cards)
        stage.do("host", "reveal_cards")
        stage.do("host", "next")

    def shown():
        stage.do("host", "slate", name="leaderboard")
        return on_air(stage, "slate").removeprefix("Leaderboard ")

    turn(ana, "red", (2, 1))
    assert shown() == "1 Ana 100 2 Ben 0 2 Cy 0"
    turn(cy, "tie", (5, 5))  # its reveal takes the slate off
    Guest(stage, "Dee")
    assert shown() == shown() == "1 Cy Up 1 300 2 Ana Down 1 100 3 Ben Down 1 0 3 Dee New 0"
    stage.do("host", "slate")
    assert shown() == "1 Cy 300 2 Ana 100 3 Ben 0 3 Dee 0"


@pytest.mark.parametrize(
    ("right", "told"),
    [
        ("", "Audience champion No points yet"),
        ("B", "Audience champion B 500 points"),
        ("AC", "Audience champions A · C 500 points"),
        ("ABCD", "Audience champions A · B and 2 more 500 points"),
    ],
)
def test_the_champion_is_everyone_who_shares_the_lead(stage, right, told):
    guests = welcome(stage, *"ABCD")
    stage.set_up()
    for guest in guests:
        guest.says("red" if guest.name in right else "blue")
    stage.do("host", "forfeit", seat="blue") if right else stage.do("host", "abandon")
    stage.do("host", "slate", name="audience_champion")
    assert on_air(stage, "slate") == told


def test_a_name_is_escaped_once_on_each_slate(stage):
    (guest,) = welcome(stage, "<b>A&B</b>")
    stage.set_up()
    guest.says("red")
    stage.do("host", "forfeit", seat="blue")
    for slate in ("join", "leaderboard", "audience_champion"):
        stage.do("host", "slate", name=slate)
        assert "&lt;b&gt;A&amp;B&lt;/b&gt;" in regions(stage)["slate"]
    assert "&lt;b&gt;A&amp;B&lt;/b&gt;" in regions(stage, "host")["prompter"]
