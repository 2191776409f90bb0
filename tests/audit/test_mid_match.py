"""Until a match has ended, its pages must not depend on any card that the room has not seen."""

import re

import pytest
from django.urls import reverse

from games.seats import ROLES
from showrunner import journal
from showrunner.stages import solvers
from tests.support.deals import bet_deal, bid_deal

pytestmark = pytest.mark.once


def open_turn(stage, secret):
    stage.start(deal=bet_deal(7, 4, secret, secret), broadcast_cards=True)
    stage.showdown(9, 2)
    stage.do("host", "next")
    stage.do("red", "bet", amount=1)
    stage.do("blue", "call")
    stage.do("red", "play", card=secret)


def open_face_off(stage, secret):
    stage.start("blind-bid", deal=bid_deal(secret), blind_prize=True, face_off=True)
    stage.do("red", "play", card=secret)


def voided_before_it_was_settled(stage, secret):
    stage.start(deal=bet_deal(secret, secret), broadcast_cards=True)
    stage.do("host", "pause")
    stage.do("host", "peek", seat="red")
    stage.do("host", "void")


def sealed_bid_voided(stage, secret):
    stage.start("blind-bid", deal=bid_deal(8))
    stage.do("red", "play", card=secret, id=f"play-{secret}")
    stage.do("host", "void")
    stage.do("host", "resume")
    stage.pick(1, 2)


def pick_taken_back(stage, secret):
    stage.start("blind-bid", deal=bid_deal(8), host_paced=True)
    stage.pick(1, secret)
    stage.do("host", "take_back")
    stage.do("host", "resume")
    stage.do("blue", "play", card=2)
    stage.do("host", "reveal_cards")


def deck_and_gold_to_come(stage, secret):
    stage.start("blind-bid", deal=bid_deal(8, secret, golden=secret), blind_prize=True)
    stage.pick(1, 2)
    stage.do("host", "next")


def hint(stage, secret):
    stage.start("blind-bid", blue={"bot": "easy"}, deal=bid_deal(8), bid_seconds=5)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(solvers, "hint", lambda *asked, **how: secret)
        stage.do("red", "hint")
    stage.time.passes(5)
    stage.do("host", "pause")


def reopened_by_a_void(stage, secret):
    stage.start(deal=bet_deal(7, 4, secret))
    stage.do("red", "bet", amount=29)
    stage.do("blue", "call")
    stage.do("red", "play", card=secret)
    stage.do("host", "take_back")
    stage.do("host", "resume")
    assert stage.pick(9, 2)["phase"] == "finished"
    stage.do("host", "void")


def everything_shown(stage, get):
    """The trail, and each moment as each role saw it, without what differs between any matches."""
    match = stage.view()["match"]
    entries, seeds = journal.read(journal.match_chain(match))
    pages = [get("audit", match).text] + [
        get("replay", match, role=role, seq=entry.seq).text
        for entry in entries
        if entry.actor != "dealer"
        for role in ("red", "blue", "table", "broadcast", "house")
    ]
    shown = "".join(pages)
    assert not any(secret in shown for secret in [*seeds.values(), *(e.nonce for e in entries)])
    masked = rf'{match}|{stage.id}|Commitment: \w+|"[A-Za-z0-9]{{64}}"|\b[0-9a-f]{{64}}\b'
    return re.sub(masked, "", shown).splitlines()


@pytest.mark.parametrize(
    "story",
    [
        *(open_turn, voided_before_it_was_settled, sealed_bid_voided, pick_taken_back),
        *(deck_and_gold_to_come, hint, reopened_by_a_void, open_face_off),
    ],
)
def test_matches_that_differ_in_a_hidden_card_look_the_same(api, get, time, story):
    stages, began = [api.stage(), api.stage()], time.ms
    for stage, secret in zip(stages, (5, 6), strict=True):
        stage.time, time.ms = time, began
        story(stage, secret)
    one, other = (everything_shown(stage, get) for stage in stages)
    assert one == other


def test_what_was_withheld_is_told_once_the_match_has_ended(stage, read):
    pick_taken_back(stage, 5)
    match = stage.view()["match"]
    moment = {"role": "blue", "seq": 7}
    assert "Blue Two locks in a card. Taken back" in read("audit", match)
    assert "opens once the match has ended" in read("replay", match, **moment)
    stage.do("host", "abandon")
    assert "Blue Two locks in the 5. Taken back" in read("audit", match)
    assert "opens once the match has ended" not in read("replay", match, **moment)


def test_the_open_turn_has_its_public_moves_and_no_seats_view(stage, read, get):
    open_turn(stage, 5)
    match = stage.view()["match"]
    trail = read("audit", match)
    assert "Red One's blind card, the 7, is shown to everyone." in trail
    in_play = trail.rpartition("Round 1 · Turn 2")[2]
    for public in ("Red One bets 1.", "Blue Two calls 1.", "Red One locks in a card."):
        assert public in in_play
    assert re.search(r'aria-label="[^"]*\b4"', get("replay", match, role="red", seq=3).text)
    for role in set(ROLES) - {"table"}:
        is_withheld = "has not been shown to everyone" in read("replay", match, role=role, seq=999)
        assert is_withheld == (role not in ("house", "host"))


@pytest.mark.parametrize("story", [open_turn, reopened_by_a_void])
def test_no_export_report_or_overlay_replay_is_given(stage, get, console, story):
    story(stage, 5)
    match = stage.view()["match"]
    assert [get(name, match).status_code for name in ("report", "audit-json", "audit-csv")] == [
        409
    ] * 3
    assert console.post(reverse("replay-air", args=[match])).status_code == 409
