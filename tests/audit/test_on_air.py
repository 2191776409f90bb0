"""The replay page and the overlay agree on what is on air."""

import html
import re

import pytest
from django.urls import reverse

from showrunner import stages
from tests.overlay.test_words_on_air import words
from tests.support.deals import bet_deal

pytestmark = pytest.mark.once


@pytest.fixture
def match(stage):
    """Ana wins it with one all-in."""
    match = stage.start(red="Ana", blue="Bo", deal=bet_deal(7, 4))["match"]
    stage.do("red", "bet", amount=29)
    stage.do("blue", "call")
    stage.pick(9, 2)
    return match


def test_only_the_moment_that_is_on_the_overlay_says_so(stage, match, read, get):
    stage.do("host", "replay", match=match, seq=4)
    assert "On the overlay" in read("replay", match, seq=3)
    other = read("replay", match, seq=99)
    assert "On the overlay" not in other
    assert "Another moment is on the overlay: Round 1 · Turn 1 · Entry 3" in other
    assert 'name="follow"' not in get("replay", match, seq=99).text

    stage.do("host", "blank")
    assert "On the overlay" not in read("replay", match, seq=3)


def test_a_step_does_not_bring_back_a_replay_that_was_taken_off(stage, match, console):
    air = reverse("replay-air", args=[match])
    console.post(air, {"seq": 3})
    console.post(air, {"seq": 8, "follow": ""})
    assert stages.look(stage.id).stage.replay["seq"] == 8
    stage.do("host", "slate", name="break")
    console.post(air, {"seq": 9, "follow": ""})
    assert words(stage, "house", "eyebrow").count("Replay") == 0


def test_an_open_page_is_drawn_again_only_when_the_overlay_changes(stage, match, get, console):
    stage.do("host", "replay", match=match, seq=3)
    poll = html.unescape(re.search(r'hx-get="([^"]*)"', get("replay", match, seq=3).text)[1])
    assert console.get(poll).status_code == 204
    stage.do("host", "replay")
    assert "Send to the overlay" in console.get(poll).text


def test_the_deciding_turn_stays_on_air(stage, match, read):
    assert "Winner" in words(stage, "house", "slate")
    stage.do("host", "replay", match=match, seq=len(stage.audit()["entries"]))
    assert words(stage, "house", "slate") == ""
    assert words(stage, "house", "headline") == "Ana takes 60"
    assert "Ana takes 60" in read("replay", match, seq=99)


def test_a_replay_can_be_taken_off_after_a_void_has_reopened_its_match(stage, match, read):
    stage.do("host", "replay", match=match, seq=3)
    stage.do("host", "void")
    assert "Take it off the overlay" in read("replay", match, seq=3)
