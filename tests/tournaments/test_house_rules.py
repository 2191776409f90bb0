"""Nine cards, face-off and the decider in a tournament."""

import json
from random import Random

import pytest

from showrunner import stages
from showrunner.engine.verify import verify
from showrunner.models import Access
from showrunner.tournaments import running
from showrunner.tournaments.knockout.plans import Plan
from showrunner.web.sockets.frames import Frame
from tests.tournaments.evenings import ONE_ROUND, draw, keep_up, setup_of

pytestmark = pytest.mark.once

FACE_OFF = Plan("blind-bid", {"blind-bid": {"cards": 9, "face_off": True}}, host_paced=False)
DECIDER = Plan("blind-bet", {"blind-bet": {"rounds": 1, "decider": True}})


def shown(stage, role):
    return " ".join(Frame(stages.screen_for(stages.look(stage.id), role)).regions.values())


def test_a_face_off_is_played_on_one_device_and_labelled_everywhere(console, evening):
    cup = evening(2, plan=FACE_OFF)
    assert cup.next()["options"]["bid_seconds"] is None
    assert "House rules · Nine cards · Face-off" in shown(cup.stage, "house")
    assert "House rules" in shown(cup.stage, "table")
    for page in ("", "trail/"):
        assert "Blind Bid, Face-off" in console.get(cup.url + page).text

    cup.stage.keys["table"] = Access.objects.get(role="table").key
    view, random = cup.stage.do("host", "start"), Random(0)
    while view["phase"] != "finished":
        move = random.choice(cup.stage.view("table")["legal"])
        view = cup.stage.do("table", move.pop("type"), **move)
    assert cup.book.bracket.champion.name == view["seats"][view["winner"]]["name"]


def test_with_own_phones_a_face_off_invites_one_of_them(evening):
    cup = evening(2, plan=FACE_OFF, own_phones=True)
    cup.next()
    assert [each.role for each in Access.objects.exclude(code="")] == ["table"]


def test_a_dry_runs_bots_play_a_face_off_round_from_two_seats(evening):
    cup = evening(2, plan=FACE_OFF)
    cup.do(running.begin_dry_run)
    keep_up()
    setup = setup_of(cup.stage.view())
    assert (setup.is_face_off, setup.billing["house_rules"]) == (False, ["cards"])


def test_a_match_without_the_decider_is_recorded_as_before_there_was_one(evening):
    view = evening(2, plan=ONE_ROUND).next()
    assert view["options"]["decider"] is False
    assert "decider" not in setup_of(view).pinned()["options"]


def test_the_decider_sends_one_of_a_tied_pair_through_and_verifies(console, evening):
    cup = evening(2, plan=DECIDER)
    stage = cup.stage
    draw(cup)
    assert "Play the decider" in shown(stage, "host")
    assert "House rules · One round · Decider" in shown(stage, "house")
    view = stage.view()
    while view["phase"] != "finished":
        hands = stage.do("host", "next")["seats"]
        assert "Decider · Turn" in shown(stage, "red")
        stage.pick(hands["red"]["hand"][0], hands["blue"]["hand"][-1])
        view = stage.do("host", "reveal_cards")
    assert view["ended"] == "decider"
    assert cup.book.bracket.champion.name == view["seats"][view["winner"]]["name"]

    match = verify(json.dumps(stage.audit()).encode()).beats[-1].match
    assert [q.result for q in match.questions[10:]] == [t["winner"] for t in view["history"][10:]]
    assert [q.choices for q in match.questions[9:11]] == [("red", "blue", "tie"), ("red", "blue")]
    trail = console.get(f"/matches/{view['match']}/").text
    assert "so we play a decider" in trail
    assert "There is no betting in the decider." in trail
    assert "Decider · Turn 2" in console.get(f"/matches/{view['match']}/report").text

    stage.do("host", "void")
    assert cup.book.bracket.champion is None
